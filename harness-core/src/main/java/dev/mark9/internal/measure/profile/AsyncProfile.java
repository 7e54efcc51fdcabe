package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.state.Invoker;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Profiles a fork with async-profiler, and reads its collapsed stacks. */
final class AsyncProfile {
    /** By the wall clock, so that sleeping and waiting count too. */
    private static final String TIME = "start,event=wall,interval=500us,cstack=no";

    private static final String ALLOCATION = "start,event=alloc,alloc=64k";
    private static final String WORKER = Worker.class.getPackageName() + ".";
    private static final String CALLER = Invoker.class.getName() + ".time";
    private static final Pattern FRAME = Pattern.compile("(.*?)(?:_\\[(.)])?");
    private static final Pattern WAITING = Pattern.compile(
            "jdk\\.internal\\.misc\\.Unsafe\\.park|java\\.lang\\.(Object\\.wait|Thread\\.sleep|ref\\.Reference\\.wait).*|sun\\.nio\\.ch\\..*\\.(wait|poll|accept|read0)");

    private AsyncProfile() {}

    /** Copies the profiler's jar out of Mark9's. */
    static Path unpack(Workspace workspace) {
        Path jar = workspace.newFile(".jar");
        try (InputStream in = Objects.requireNonNull(AsyncProfile.class.getResourceAsStream("async-profiler.jar"))) {
            Files.copy(in, jar);
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
        return jar;
    }

    /** The case in a JVM that can load the profiler from that jar, and does so without a warning. */
    static Case attach(Case subject, Path jar) {
        return subject.with(List.of("--enable-native-access=ALL-UNNAMED"), List.of(jar));
    }

    /**
     * Warms a fork up and profiles it.
     *
     * @param allocationNanos for how long to sample allocation after that; 0 for not at all
     */
    static Samples of(ProfiledFork profiled, long nanos, long allocationNanos) {
        // Loaded before the warm-up, it hears of every compilation.
        profiled.async("version");
        profiled.warmUp();
        String time = collect(profiled, TIME, nanos, "collapsed,ann");
        String allocation =
                allocationNanos == 0 ? "" : collect(profiled, ALLOCATION, allocationNanos, "collapsed,ann,total");
        return read(time, allocation);
    }

    private static String collect(ProfiledFork profiled, String start, long nanos, String format) {
        profiled.async(start);
        profiled.run(nanos);
        profiled.async("stop");
        return profiled.async(format);
    }

    /** A benchmark that waits while threads of its own work is charged with their work, and not with its waiting. */
    static Samples read(String time, String allocation) {
        Map<List<Samples.Frame>, Double> own = stacks(time, true);
        Map<List<Samples.Frame>, Double> others = stacks(time, false);
        others.keySet().removeIf(AsyncProfile::isWaiting);
        Map<List<Samples.Frame>, Double> waits = new HashMap<>(own);
        waits.keySet().removeIf(stack -> !isWaiting(stack));
        double unexplained = Math.max(0, 1 - Samples.total(others) / Math.max(1, Samples.total(waits)));
        waits.forEach((stack, samples) -> own.put(stack, samples * unexplained));
        others.forEach((stack, samples) -> own.merge(stack, samples, Double::sum));
        Map<List<Samples.Frame>, Double> bytes = stacks(allocation, true);
        stacks(allocation, false).forEach((stack, amount) -> bytes.merge(stack, amount, Double::sum));
        return new Samples(own, bytes);
    }

    private static boolean isWaiting(List<Samples.Frame> stack) {
        return WAITING.matcher(stack.get(stack.size() - 1).method()).matches();
    }

    /** The Java frames of the stacks that the harness called, or else of those that have no frame of the harness. */
    private static Map<List<Samples.Frame>, Double> stacks(String collapsed, boolean ofBenchmarkThreads) {
        Map<List<Samples.Frame>, Double> stacks = new HashMap<>();
        for (String line : collapsed.lines().filter(each -> each.contains(" ")).toList()) {
            int space = line.lastIndexOf(' ');
            List<Samples.Frame> frames = new ArrayList<>();
            String harness = "";
            for (String text : line.substring(0, space).split(";", -1)) {
                Optional<Samples.Frame> frame = frame(text);
                if (frame.isPresent() && frame.get().method().startsWith(WORKER)) {
                    harness = frame.get().method();
                    frames.clear();
                } else {
                    frame.ifPresent(frames::add);
                }
            }
            if (harness.equals(ofBenchmarkThreads ? CALLER : "") && !frames.isEmpty()) {
                stacks.merge(List.copyOf(frames), Double.parseDouble(line.substring(space + 1)), Double::sum);
            }
        }
        return stacks;
    }

    /** Only Java's frames, and the types of allocations, have a mark in brackets. */
    private static Optional<Samples.Frame> frame(String text) {
        Matcher frame = FRAME.matcher(text);
        if (!frame.matches() || frame.group(2) == null) {
            return Optional.empty();
        }
        Samples.Form form = switch (frame.group(2)) {
            case "i" -> Samples.Form.INLINED;
            case "j" -> Samples.Form.COMPILED;
            default -> Samples.Form.OTHER;
        };
        return Optional.of(new Samples.Frame(Samples.tidy(frame.group(1).replace('/', '.')), form));
    }
}
