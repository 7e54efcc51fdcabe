package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.output.store.ThresholdsFile;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A Maven module or a Gradle project, as its plugin hands it over.
 *
 * @param results the folder for Mark9's files
 * @param source its own folders of classes, and their libraries
 * @param main the folders whose classes a release of the module holds
 */
public record BuildModule(Path folder, Path results, Planner.Source source, List<Path> main) {
    /** What a baseline that is a git ref begins with. */
    private static final String GIT = "git:";

    /**
     * What only the build tool knows of a baseline.
     *
     * @param command what starts it
     * @param buildArgs those that make a build like the one that is running
     * @param release finds the jar of a release, and then those of its dependencies
     * @param ownRelease whether that is a release of this module
     */
    public record Tool(String command, List<String> buildArgs, Supplier<List<Path>> release, boolean ownRelease) {}

    /**
     * Compares it with a baseline: a git ref, a file, a folder or a release.
     *
     * @param performer carries a command out with some settings
     */
    public Outcome compare(
            String baseline,
            Settings given,
            Tool tool,
            BiFunction<Settings, Function<Commands, Outcome>, Outcome> performer) {
        Settings settings = ThresholdsFile.addTo(given, folder);
        if (!baseline.startsWith(GIT)) {
            Planner.Source older = stored(baseline).orElseGet(() -> release(baseline, tool));
            return performer.apply(settings, commands -> commands.compare(older, source));
        }
        return performer.apply(
                withBuildArgs(settings, tool.buildArgs).with(Options.BASE, baseline.substring(GIT.length())),
                commands -> new CheckoutCommands(commands).compare(folder, tool.command));
    }

    private static Settings withBuildArgs(Settings given, List<String> arguments) {
        Settings settings = given;
        for (String argument : given.has(Options.BUILD_COMMAND) ? List.<String>of() : arguments) {
            settings = settings.with(Options.BUILD_ARG, argument);
        }
        return settings;
    }

    /** Searches for inputs on which the work of its tests grows too fast. The tool's command and arguments build a copy of it. */
    public Outcome grow(
            Settings given,
            String command,
            List<String> buildArgs,
            BiFunction<Settings, Function<Commands, Outcome>, Outcome> performer) {
        return performer.apply(
                withBuildArgs(given, buildArgs), commands -> new CheckoutCommands(commands).grow(folder, command));
    }

    /** A published release as the old side. Where today's libraries have another version of one of its files, the release's wins. */
    private Planner.Source release(String baseline, Tool tool) {
        List<Path> release = tool.release.get();
        if (release.isEmpty()) {
            throw new BadInput("The baseline " + baseline
                    + " has no jar. Give git:REF, a result file, a jar, a version or group:artifact:version.");
        }
        List<Set<String>> theirs = release.stream().map(ClassPath::classFiles).toList();
        Stream<Path> others = source.libraries().stream().filter(library -> {
            Set<String> ours = ClassPath.classFiles(library);
            return theirs.stream()
                    .noneMatch(classes ->
                            2 * classes.stream().filter(ours::contains).count()
                                    > Math.min(classes.size(), ours.size()));
        });
        return withTodaysBenchmarks(
                release.get(0), Stream.concat(release.stream().skip(1), others).toList(), tool.ownRelease);
    }

    /** The settings with the defaults of a command that measures, which writes files of this name. */
    public Settings forMeasuring(Settings given, String name) {
        Settings settings = given.withDefault(
                        Options.JSON, results.resolve(name + ".json").toString())
                .withDefault(Options.FORMAT, "html");
        if (!settings.get(Options.TESTS)) {
            settings = settings.withDefault(Options.DIRECTORY, folder.toString());
        }
        if (settings.has(Options.PROFILE)) {
            settings = settings.withDefault(
                    Options.PROFILE_DIR, results.resolve("profiles").toString());
        }
        Format format = settings.get(Options.FORMAT);
        if (format != Format.JSON) {
            settings = settings.withDefault(
                    Options.OUTPUT,
                    results.resolve(name + "." + format.extension()).toString());
        }
        return format == Format.HTML
                ? settings
                : settings.withDefault(
                        Options.HTML, results.resolve(name + ".html").toString());
    }

    /** Whether it has cases of the kind that some settings ask for, and with {@code filtered} whether any passes their filters. */
    public boolean hasCases(Settings settings, boolean filtered) {
        if (!settings.get(Options.TESTS)) {
            return new Planner(filtered ? settings : Settings.DEFAULTS).hasBenchmarks(source);
        }
        // Only running the JUnit Platform shows the names of the tests.
        return source.targets().stream()
                .anyMatch(target ->
                        !main.contains(target) && !ClassPath.classFiles(target).isEmpty());
    }

    /** The old side that a baseline stands for if it is a file or a folder; empty if it is a release. */
    private Optional<Planner.Source> stored(String baseline) {
        File file = new File(baseline).isAbsolute() ? new File(baseline) : new File(folder.toFile(), baseline);
        if (file.exists()) {
            Planner.Source stored = new Planner.Source(List.of(file.toPath()), List.of());
            return Optional.of(
                    Commands.isResult(stored)
                            ? stored
                            : withTodaysBenchmarks(file.toPath(), source.libraries(), false));
        } else if (baseline.matches(".*([/\\\\].*|\\.json|\\.jar)")) {
            throw new BadInput("The baseline " + file + " does not exist.");
        }
        return Optional.empty();
    }

    /**
     * A release holds no test classes, so today's benchmarks run against it. An older build of this module takes the
     * place of its main classes, and an older library only comes before today's.
     */
    private Planner.Source withTodaysBenchmarks(Path older, List<Path> libraries, boolean ownRelease) {
        Set<String> names = ClassPath.classFiles(older);
        Predicate<Path> overlaps = entry -> !Collections.disjoint(names, ClassPath.classFiles(entry));
        boolean replacesMain =
                ownRelease || main.stream().filter(source.targets()::contains).anyMatch(overlaps);
        if (!replacesMain
                && Stream.concat(source.libraries().stream(), source.targets().stream())
                        .noneMatch(overlaps)) {
            throw new BadInput("The baseline " + older
                    + " shares no class with this module or its dependencies, so both sides would run the same code.");
        }
        return new Planner.Source(
                Stream.concat(
                                Stream.of(older),
                                source.targets().stream().filter(each -> !(replacesMain && main.contains(each))))
                        .toList(),
                libraries);
    }
}
