package dev.mark9.internal.cli;

import dev.mark9.internal.checkout.commands.BuildModule;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.jmh.JmhArguments;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a task of the Gradle plugin runs, in a JVM of its own. The first argument is a file of {@code key=value} entries,
 * each ended by a NUL. The second is a file for the answer: what was {@link Found}, and then a line for each reason to fail.
 */
public final class GradleMain {
    private enum Found {
        NOTHING,
        NO_MATCH,
        BENCHMARKS
    }

    private static final int OLDEST_JAVA = 17;

    private final Map<String, List<String>> request;
    private final Main main = Main.ofProcess(Caller.GRADLE);
    private final Command command;
    private final BuildModule module;
    private Found found = Found.BENCHMARKS;
    private Optional<Path> humanOutput = Optional.empty();

    private GradleMain(String entries) {
        request = Stream.of(entries.split("\0", 0))
                .map(entry -> entry.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> pair[0], Collectors.mapping(pair -> pair[1], Collectors.toList())));
        command = Command.valueOf(one("command"));
        module = new BuildModule(
                Path.of("").toAbsolutePath(),
                Path.of(one("results")),
                new Planner.Source(paths("target"), paths("library")),
                paths("main"));
    }

    public static void main(String[] args) throws IOException {
        GradleMain task = new GradleMain(Files.readString(Path.of(args[0])));
        List<String> answer = new ArrayList<>();
        int status = task.main.execute(() -> {
            Outcome outcome = task.perform();
            outcome.reasons().forEach(reason -> answer.add(Caller.GRADLE.respell(reason)));
            return outcome.status();
        });
        answer.add(0, task.found.name());
        Files.write(Path.of(args[1]), answer);
        System.exit(status);
    }

    private Outcome perform() {
        try {
            Settings given = Settings.parse(all("extension")).overriddenBy(Settings.parse(all("option")));
            Settings own = command == Command.GROW ? given.with(Options.TESTS, "true") : given;
            if (!module.hasCases(own, false)) {
                found = Found.NOTHING;
                return Outcome.OK;
            }
            Settings settings = (request.containsKey("jmh") && !own.get(Options.TESTS)
                            ? jmhBlock(own).overriddenBy(own)
                            : own)
                    .from(Caller.GRADLE);
            // In one project, a filter that matches nothing is a mistake. Among many it is meant for another.
            if (!one("projects").equals("1") && !module.hasCases(settings, true)) {
                found = Found.NO_MATCH;
                return Outcome.OK;
            }
            return switch (command) {
                case RUN ->
                    main.perform(
                            forMeasuring(settings, "result"), humanOutput, commands -> commands.run(module.source()));
                case CHECK ->
                    main.perform(
                            forMeasuring(settings, "check"),
                            Optional.empty(),
                            commands -> commands.check(module.source()));
                case COUNT ->
                    main.perform(
                            forMeasuring(settings, "count"),
                            Optional.empty(),
                            commands -> commands.count(module.source()));
                case GROW ->
                    module.grow(
                            forMeasuring(settings, "grow"),
                            one("gradle"),
                            all("buildArg"),
                            (whole, work) -> main.perform(whole, Optional.empty(), work));
                case COMPARE -> compare(settings, one("baseline").strip());
                default -> main.perform(settings, Optional.empty(), commands -> commands.list(module.source()));
            };
        } catch (BadInput | InvalidPathException e) {
            return new Outcome(Outcome.BAD_INPUT, List.of(String.valueOf(e.getMessage())));
        }
    }

    /** The settings of me.champeau.jmh, which come as the command line that it would give JMH. */
    private Settings jmhBlock(Settings own) {
        List<String> arguments = new ArrayList<>(all("jmh"));
        for (int at = arguments.size() - 2; at >= 0; at--) {
            if (arguments.get(at).equals("-prof") && !isUsable(arguments.subList(at, at + 2))) {
                arguments.subList(at, at + 2).clear();
            }
        }
        JmhArguments.Request block = JmhArguments.parse(arguments);
        block.notices().forEach(main::say);
        if (block.command() == Command.LIST || !block.listing().isEmpty()) {
            main.say("The listing that the jmh block asks for is left out: the task mark9List lists the cases.");
        }
        Settings settings = block.settings().asJmh(List.of());
        humanOutput = block.humanOutput();
        return command == Command.RUN && !own.has(Options.FORMAT) && !own.has(Options.OUTPUT)
                ? settings
                : settings.without(Options.FORMAT).without(Options.OUTPUT);
    }

    /** The block serves the task jmh too, so a profiler that Mark9 lacks is named and does not stop the run. */
    private boolean isUsable(List<String> profiler) {
        try {
            if (JmhArguments.parse(profiler).settings().has(Options.PROFILE)
                    && command != Command.RUN
                    && command != Command.LIST) {
                main.say("The jmh block's profiler " + profiler.get(1) + " is left out of "
                        + (command == Command.COMPARE ? "a comparison" : "a " + Parsers.spell(command))
                        + ", unless you give it with --prof.");
                return false;
            }
            return true;
        } catch (BadInput e) {
            main.say("The jmh block's profiler " + profiler.get(1) + " is left out. " + e.getMessage());
            return false;
        }
    }

    private Settings forMeasuring(Settings given, String name) {
        Settings settings = module.forMeasuring(given, name);
        if (settings.isInProcess() || settings.has(Options.JVM)) {
            return settings;
        } else if (Integer.parseInt(one("toolchainVersion")) < OLDEST_JAVA) {
            main.say("The toolchain is Java " + one("toolchainVersion") + ", and forks need " + OLDEST_JAVA
                    + " or later, so they run on Gradle's own JVM. --jvm names another.");
            return settings;
        }
        return settings.withToolchain(one("toolchain"));
    }

    private Outcome compare(Settings given, String baseline) {
        if (baseline.isEmpty()) {
            throw new BadInput(
                    "Name what to compare with: --baseline git:main, a result file, a jar, a version or group:artifact:version.");
        }
        boolean overwrites = baseline.endsWith(".json")
                && module.folder()
                        .resolve(baseline)
                        .normalize()
                        .equals(module.results().resolve("result.json"));
        return module.compare(
                baseline,
                forMeasuring(given, overwrites ? "comparison" : "result"),
                new BuildModule.Tool(one("gradle"), all("buildArg"), () -> paths("release"), !baseline.contains(":")),
                (settings, work) -> main.perform(settings, Optional.empty(), work));
    }

    private List<String> all(String key) {
        return request.getOrDefault(key, List.of());
    }

    private String one(String key) {
        return all(key).stream().findFirst().orElse("");
    }

    /** Gradle names the folders of a source set whether or not it has made them. */
    private List<Path> paths(String key) {
        return all(key).stream().map(Path::of).filter(Files::exists).distinct().toList();
    }
}
