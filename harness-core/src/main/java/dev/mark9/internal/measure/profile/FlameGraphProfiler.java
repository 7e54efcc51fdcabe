package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.ProfileRequest;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.output.store.AtomicFile;
import java.io.IOException;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs async-profiler for each of the wanted events in turn, and keeps a flame graph of each. */
record FlameGraphProfiler(ProfileRequest request) implements CaseProfiler {
    private static final Map<String, String> ENDINGS =
            Map.of("flamegraph", ".html", "tree", ".tree.html", "collapsed", ".collapsed.txt", "text", ".txt");

    private List<String> events() {
        // As in JMH, an interval for allocations or locks asks for that event.
        return Stream.concat(
                        request.list("event", "cpu").stream(),
                        Stream.of("alloc", "lock")
                                .filter(event -> request.find(event).isPresent()))
                .distinct()
                .toList();
    }

    @Override
    public String check(Target target) {
        try (ProfiledFork profiled = target.launch(List.of())) {
            for (String event : events()) {
                profiled.async(start(event));
                profiled.async("stop");
            }
            return "";
        } catch (ForkFailed e) {
            throw new BadInput(
                    "async-profiler cannot record " + String.join(" and ", events()) + " here: " + reason(e)
                            + ". It runs on Linux and macOS; the profiler jfr runs everywhere.",
                    e);
        }
    }

    /** The innermost cause's message, since the profiler is called by reflection. */
    static String reason(ForkFailed failed) {
        return failed.failure()
                .toString()
                .lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .orElse(failed.failure().cause())
                .replaceFirst("^.*?(Exception|Error): ", "");
    }

    private String start(String event) {
        StringJoiner command = new StringJoiner(",").add("start").add("event=" + event);
        if (event.matches("alloc|lock")) {
            request.find(event)
                    .or(() -> request.find("interval"))
                    .ifPresent(interval -> command.add(event + "=" + interval));
        } else {
            command.add("interval="
                    + request.find("interval").orElse(event.matches("cpu|wall|[ic]timer") ? "1ms" : "1000000"));
        }
        request.find("depth").ifPresent(depth -> command.add("jstackdepth=" + depth));
        return command + passed("cstack", "threads", "alluser");
    }

    /** Options that async-profiler calls as JMH does. */
    private String passed(String... names) {
        return Stream.of(names)
                .flatMap(name -> request.list(name, "").stream()
                        .filter(value -> !value.equals("false"))
                        .map(value -> "," + name + (value.equals("true") ? "" : "=" + value)))
                .collect(Collectors.joining());
    }

    @Override
    public List<Profile> profile(Target target) throws IOException {
        List<Profile> profiles = new ArrayList<>();
        List<String> outputs = request.list("output", "").stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        try (ProfiledFork profiled = target.launch(ProfiledFork.EXACT_FLAGS)) {
            profiled.async("version");
            profiled.warmUp();
            for (String event : events()) {
                String name = "." + event.replaceAll("\\W+", "-");
                Path recording = target.workspace().newFile(".jfr");
                profiled.async(start(event) + (outputs.contains("jfr") ? ",jfr,file=" + recording : ""));
                profiled.run(NANOS);
                profiled.async("stop");
                if (outputs.contains("jfr")) {
                    Files.move(recording, target.file(name + ".jfr"), StandardCopyOption.REPLACE_EXISTING);
                }
                profiles.add(keep(profiled, event, outputs, ending -> target.file(name + ending)));
            }
            profiled.fork.finish();
        }
        return profiles;
    }

    private Profile keep(ProfiledFork profiled, String event, List<String> outputs, Function<String, Path> files) {
        boolean weighed = event.matches("alloc|lock");
        String style = passed("simple", "sig", "title", "minwidth", "include", "exclude") + (weighed ? ",total" : "");
        String direction = request.find("direction").orElse("forward");
        ENDINGS.forEach((output, ending) -> {
            if (output.equals("flamegraph") || outputs.contains(output)) {
                String command = (output.equals("text") ? "flat=200,traces=200" : output) + style;
                AtomicFile.write(
                        files.apply(ending),
                        out -> out.write(profiled.async(command + (direction.equals("reverse") ? ",reverse" : ""))));
            }
        });
        if (direction.equals("both")) {
            AtomicFile.write(
                    files.apply(".reverse.html"), out -> out.write(profiled.async("flamegraph,reverse" + style)));
        }
        Map<String, Long> stacks = new HashMap<>();
        Map<String, Long> leaves = new HashMap<>();
        String collapsed = profiled.async("collapsed,ann" + passed("include", "exclude") + (weighed ? ",total" : ""));
        (weighed
                        ? AsyncProfile.read("", collapsed).allocation()
                        : AsyncProfile.read(collapsed, "").time())
                .forEach((stack, amount) -> {
                    List<String> frames =
                            stack.stream().map(Samples.Frame::method).toList();
                    stacks.merge(String.join(";", frames), Math.round(amount), Long::sum);
                    leaves.merge(
                            frames.get(frames.size() - 1)
                                    + (weighed && frames.size() > 1 ? " in " + frames.get(frames.size() - 2) : ""),
                            Math.round(amount),
                            Long::sum);
                });
        Profile.Ranking ranking =
                Rankings.of(weighed ? "By " + event : "By " + Rankings.total(leaves) + " samples of " + event, leaves);
        return new Profile(
                request.name(),
                files.apply(".html").toString(),
                ranking.shares().isEmpty() ? List.of() : List.of(ranking),
                ranking.shares().isEmpty() ? "The benchmark had no " + event + " events." : "",
                Rankings.foldedCounts(stacks),
                List.of());
    }
}
