package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.state.Invoker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/** Sums a flight recording up, leaving out the harness and the fixtures. */
final class FlightReading {
    private static final String WORKER = Worker.class.getPackageName() + ".";
    /** The samples in a nanosecond that the recorder is asked for. It often takes fewer. */
    private static final double NOMINAL_RATE = 1e-6;

    private static final int ENOUGH_FOR_A_RATE = 30;
    private static final Map<String, String> WAITS = Map.of(
            "jdk.ThreadSleep",
            "sleeping",
            "jdk.ThreadPark",
            "parked",
            "jdk.JavaMonitorWait",
            "waiting",
            "jdk.JavaMonitorEnter",
            "blocked on a monitor");

    private final Map<String, Long> methods = new HashMap<>();
    private final Map<String, Long> sites = new HashMap<>();
    private final Map<String, Long> states = new HashMap<>();
    private final Map<String, Long> stacks = new HashMap<>();
    private final Set<Long> allocating = new HashSet<>();

    private final Map<List<Samples.Frame>, Double> running = new HashMap<>();
    private final Map<List<Samples.Frame>, Double> waitingNanos = new HashMap<>();
    private final Map<List<Samples.Frame>, Double> allocated = new HashMap<>();

    private FlightReading(Path file) throws IOException {
        try (RecordingFile events = new RecordingFile(file)) {
            while (events.hasMoreEvents()) {
                add(events.readEvent());
            }
        }
    }

    /** The recorder samples only running threads, so the time that the others waited is turned into as many samples as it would have had. */
    static Samples samples(Path file, long threadNanos) throws IOException {
        FlightReading reading = new FlightReading(file);
        double waited = Samples.total(reading.waitingNanos);
        double taken = Samples.total(reading.running);
        double perNano = taken < ENOUGH_FOR_A_RATE
                ? NOMINAL_RATE
                : Math.min(NOMINAL_RATE, taken / Math.max(1, threadNanos - waited));
        reading.waitingNanos.forEach((stack, nanos) -> reading.running.merge(stack, nanos * perNano, Double::sum));
        return new Samples(reading.running, reading.allocated);
    }

    /**
     * Reads a recording.
     *
     * @param threadNanos how long the benchmark's threads ran, added together
     */
    static Profile of(Path file, long threadNanos) throws IOException {
        FlightReading reading = new FlightReading(file);
        reading.states.put("running", Math.max(0, threadNanos - Rankings.total(reading.states)));
        List<Profile.Ranking> rankings = Stream.of(
                        Rankings.of("Hot methods, by " + Rankings.total(reading.methods) + " samples", reading.methods),
                        Rankings.of("Allocation sites", reading.sites),
                        Rankings.of("Thread states", reading.states))
                .filter(ranking -> !ranking.shares().isEmpty())
                .toList();
        return new Profile(
                Parsers.spell(ProfileKind.JFR),
                file.toString(),
                rankings,
                "",
                Rankings.foldedCounts(reading.stacks),
                List.of());
    }

    private void add(RecordedEvent event) {
        String type = event.getEventType().getName();
        boolean sample = type.equals("jdk.ExecutionSample") || type.equals("jdk.NativeMethodSample");
        RecordedThread thread = sample ? event.getThread("sampledThread") : event.getThread();
        if (event.getStackTrace() == null
                || thread == null
                || String.valueOf(thread.getJavaName()).startsWith("JFR ")) {
            return;
        }
        // A thread's first allocation sample weighs all that it allocated before the recording.
        boolean allocation = type.equals("jdk.ObjectAllocationSample") && !allocating.add(thread.getId());
        List<RecordedFrame> all = event.getStackTrace().getFrames();
        int harness = (int)
                all.stream().takeWhile(frame -> !name(frame).startsWith(WORKER)).count();
        boolean called = harness < all.size() && name(all.get(harness)).equals(Invoker.class.getName() + ".time");
        // A stack without the harness belongs to a thread that the benchmark started.
        if (harness == 0 || (harness < all.size() && !called) || (!called && type.equals("jdk.NativeMethodSample"))) {
            return;
        }
        List<String> frames = new ArrayList<>(
                all.stream().limit(harness).map(FlightReading::name).toList());
        List<Samples.Frame> stack = new ArrayList<>(
                all.stream().limit(harness).map(FlightReading::frame).toList());
        Collections.reverse(stack);
        if (sample) {
            methods.merge(frames.get(0), 1L, Long::sum);
            running.merge(stack, 1.0, Double::sum);
            Collections.reverse(frames);
            stacks.merge(String.join(";", frames), 1L, Long::sum);
        } else if (allocation) {
            stack.add(new Samples.Frame(typeName(event.getClass("objectClass").getName()), Samples.Form.OTHER));
            allocated.merge(stack, (double) event.getLong("weight"), Double::sum);
            sites.merge(
                    typeName(event.getClass("objectClass").getName()) + " in " + frames.get(0) + ":"
                            + all.get(0).getLineNumber(),
                    event.getLong("weight"),
                    Long::sum);
        } else if (called && WAITS.containsKey(type)) {
            states.merge(WAITS.get(type), event.getDuration().toNanos(), Long::sum);
            waitingNanos.merge(stack, (double) event.getDuration().toNanos(), Double::sum);
        }
    }

    private static Samples.Frame frame(RecordedFrame frame) {
        Samples.Form form = switch (String.valueOf(frame.getType())) {
            case "Inlined" -> Samples.Form.INLINED;
            case "JIT compiled" -> Samples.Form.COMPILED;
            default -> Samples.Form.OTHER;
        };
        return new Samples.Frame(name(frame), form);
    }

    private static String name(RecordedFrame frame) {
        return frame.getMethod() == null
                ? "(unknown)"
                : Samples.tidy(frame.getMethod().getType().getName() + "."
                        + frame.getMethod().getName());
    }

    private static String typeName(String jvmName) {
        return Samples.tidy(
                jvmName.startsWith("[")
                        ? org.objectweb.asm.Type.getType(jvmName).getClassName()
                        : jvmName);
    }
}
