package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.counter.Budget;
import dev.mark9.internal.fork.counter.Encoder;
import dev.mark9.internal.fork.counter.TestTally;
import dev.mark9.internal.fork.grow.GrowProtocol;
import dev.mark9.internal.fork.grow.Recorder;
import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Script;
import dev.mark9.internal.fork.grow.Shape;
import dev.mark9.internal.fork.grow.Source;
import dev.mark9.internal.fork.guard.Guard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;

/** Answers the {@link GrowProtocol}, in a fork that has the agents which record and guard. */
public final class Grower {
    /** So small that a search's few thousand characters overflow it if 100 kB would overflow a usual one. */
    private static final long SMALL_STACK = 192 << 10;

    private static final long LARGE_STACK = 8 << 20;

    /** How long a class's tests may take, and a replay. Its work is bounded, so only one that waits takes as long. */
    private static final long RECORDING_SECONDS = 20;

    private static final long REPLAY_SECONDS = 5;

    /** A seed whose calls do more work as they are is too slow to search from. */
    private static final long SEED_WORK = 1_000_000;

    private static final int MAX_SEEDS = 3000;

    /** A time is the least of as many replays as fit into this. */
    private static final long TIMING_NANOS = 60_000_000;

    /** A place with less work than this in the largest replay has not grown. */
    private static final long LEAST_OF_PLACE = 64;

    private static final Grower ONLY = new Grower();

    private final Map<String, Script> scripts = new LinkedHashMap<>();
    private final Map<String, String> classes = new HashMap<>();
    private final Map<Long, ExecutorService> threads = new HashMap<>();
    private final Set<String> watched = new HashSet<>();
    private final ThreadLocal<Budget> budget = ThreadLocal.withInitial(() -> new Budget(watched));

    private Grower() {}

    public static List<String> answer(List<String> words) throws IOException, ClassNotFoundException {
        List<String> rest = words.subList(1, words.size());
        return switch (words.get(0)) {
            case GrowProtocol.RECORD -> ONLY.record(rest.get(0));
            case GrowProtocol.SEEDS -> ONLY.seeds(rest);
            case GrowProtocol.SIGNATURES ->
                rest.stream()
                        .map(Shape::decode)
                        .map(shape -> Optional.ofNullable(ONLY.scripts.get(shape.script()))
                                .map(script -> script.signature(shape.calls()))
                                .orElse(""))
                        .toList();
            case GrowProtocol.COUNT ->
                IntStream.range(0, rest.size() / 2)
                        .boxed()
                        .flatMap(i -> ONLY
                                .count(
                                        Shape.decode(rest.get(2 * i + 1)),
                                        rest.get(2 * i + 2),
                                        Long.parseLong(rest.get(0)))
                                .stream())
                        .toList();
            case GrowProtocol.DUMP ->
                ONLY.dump(Shape.decode(rest.get(1)), Integer.parseInt(rest.get(2)), Long.parseLong(rest.get(0)));
            case GrowProtocol.TIME -> ONLY.time(Shape.decode(rest.get(0)), Integer.parseInt(rest.get(1)));
            default -> ONLY.source(Shape.decode(rest.get(0)), Integer.parseInt(rest.get(1)));
        };
    }

    private List<String> record(String file) throws IOException {
        Orders orders = new Orders();
        List<String[]> entries = Orders.read(file);
        Guard.arm(Path.of(System.getProperty("java.io.tmpdir")));
        Orders.silence();
        Set<String> refused = Collections.synchronizedSet(new TreeSet<>());
        Launcher launcher = TestNames.launcher();
        for (String[] entry : entries) {
            if (!entry[0].equals(TestProtocol.COUNT)) {
                orders.add(entry);
                continue;
            }
            LauncherDiscoveryRequest request = orders.chosen(entry[1]).build();
            Map<String, Script> own = Collections.synchronizedMap(new LinkedHashMap<>());
            within(LARGE_STACK, RECORDING_SECONDS, () -> {
                Recorder.take(true);
                TestRun.execute(launcher, request, entry[1], (name, passed, failure) -> {
                    Recorder.take(true).ifPresent(script -> own.putIfAbsent(name, script));
                    if (Guard.takeRefusal()) {
                        refused.add(name);
                    }
                });
                return true;
            });
            Recorder.take(false);
            // What a class's set-up has needed, its tests may need too.
            if (refused.remove(TestProtocol.setUpOf(entry[1]))) {
                refused.addAll(orders.all(TestProtocol.ONLY));
            }
            orders.all(TestProtocol.ONLY).stream()
                    .filter(name -> own.containsKey(name) && !refused.contains(name))
                    .forEach(name -> {
                        scripts.put(name, own.get(name));
                        classes.put(name, entry[1]);
                    });
            orders.endStep();
        }
        return List.copyOf(refused);
    }

    /** The tests take turns, so that one with hundreds of inputs leaves room for the others. */
    private List<String> seeds(List<String> methods) {
        methods.forEach(method ->
                watched.add(method.substring(0, method.lastIndexOf('.')).replace('.', '/')
                        + method.substring(method.lastIndexOf('.'))));
        List<Iterator<Map.Entry<String, Shape>>> open = scripts.entrySet().stream()
                .map(each -> each.getValue().seeds(each.getKey()).entrySet().iterator())
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, Shape> seeds = new LinkedHashMap<>();
        while (!open.isEmpty() && seeds.size() < MAX_SEEDS) {
            open.removeIf(own -> !own.hasNext());
            open.stream().map(Iterator::next).forEach(seed -> seeds.putIfAbsent(seed.getKey(), seed.getValue()));
        }
        Map<List<Object>, Double> shares = new HashMap<>();
        List<String> answer = new ArrayList<>();
        for (Shape seed : seeds.values()) {
            double share = shares.computeIfAbsent(
                    List.of(seed.script(), seed.calls()),
                    absent -> confined(SMALL_STACK, () -> {
                                Replay replay = counted(seed, 0, SEED_WORK);
                                return replay.end != Replay.End.DONE
                                        ? -1
                                        : (double) budget.get().places().values().stream()
                                                        .mapToLong(Long::longValue)
                                                        .sum()
                                                / (double) (replay.total + 1);
                            })
                            .orElse(-1.0));
            if (share >= 0) {
                Collections.addAll(answer, seed.encode(), Double.toString(share));
            }
        }
        return answer;
    }

    private List<String> count(Shape shape, String copies, long work) {
        return confined(SMALL_STACK, () -> {
                    StringJoiner ends = new StringJoiner(" ");
                    for (String count : copies.split(" ", 0)) {
                        Replay replay = counted(shape, Integer.parseInt(count), work);
                        ends.add(replay.end.name()).add(Long.toString(replay.total));
                        if (replay.end != Replay.End.DONE) {
                            break;
                        }
                    }
                    StringJoiner places = new StringJoiner(" ");
                    budget.get().places().forEach((place, own) -> {
                        if (own >= LEAST_OF_PLACE) {
                            places.add(place.toString()).add(own.toString());
                        }
                    });
                    return List.of(ends.toString(), places.toString());
                })
                .orElse(List.of(Replay.End.REFUSED + " 0", ""));
    }

    private List<String> dump(Shape shape, int count, long work) {
        return confined(LARGE_STACK, () -> {
                    counted(shape, count, work);
                    return List.of(Base64.getEncoder()
                            .encodeToString(new TestTally().end(new Encoder()).toArray()));
                })
                .orElse(List.of());
    }

    private Replay counted(Shape shape, int count, long work) {
        Budget own = budget.get();
        new TestTally().begin(0);
        return replay(shape, count, new Replay.Meter() {
            @Override
            public void start(long before) {
                own.start(work - before);
            }

            @Override
            public long stop() {
                return own.stop();
            }

            @Override
            public boolean isSpent(long total) {
                return total >= work;
            }
        });
    }

    /** It has the stack that any thread has. */
    private List<String> time(Shape shape, int count) {
        Replay.Meter clock = new Replay.Meter() {
            private long start;

            @Override
            public void start(long before) {
                start = System.nanoTime();
            }

            @Override
            public long stop() {
                return System.nanoTime() - start;
            }

            @Override
            public boolean isSpent(long total) {
                return false;
            }
        };
        return confined(0, () -> {
                    long start = System.nanoTime();
                    long least = Long.MAX_VALUE;
                    Replay replay;
                    do {
                        replay = replay(shape, count, clock);
                        least = Math.min(least, replay.total);
                    } while (replay.end == Replay.End.DONE && System.nanoTime() - start < TIMING_NANOS);
                    return Stream.concat(
                                    Stream.of(replay.end.name(), Long.toString(least)),
                                    Stream.ofNullable(replay.fault)
                                            .flatMap(fault -> Stream.of(fault.getStackTrace()))
                                            .filter(frame -> Recorder.isProject(frame.getClassName()))
                                            .limit(1)
                                            .flatMap(frame -> Stream.of(
                                                    frame.getClassName() + "." + frame.getMethodName(),
                                                    String.valueOf(frame.getFileName()),
                                                    Integer.toString(frame.getLineNumber()))))
                            .toList();
                })
                .orElse(List.of(Replay.End.SPENT.name(), Long.toString(TimeUnit.SECONDS.toNanos(REPLAY_SECONDS))));
    }

    private Replay replay(Shape shape, int count, Replay.Meter meter) {
        Guard.takeRefusal();
        Replay replay = new Replay(Objects.requireNonNull(scripts.get(shape.script())), shape, count, meter).run();
        replay.end = Guard.takeRefusal() ? Replay.End.REFUSED : replay.end;
        return replay;
    }

    private List<String> source(Shape shape, int count) throws ClassNotFoundException {
        Source source = new Source(
                Objects.requireNonNull(scripts.get(shape.script())),
                shape,
                Class.forName(classes.get(shape.script()), false, ClassLoader.getSystemClassLoader()));
        boolean threw = confined(LARGE_STACK, () -> counted(shape, count, Long.MAX_VALUE).threw)
                .orElse(false);
        return Stream.concat(Stream.of(source.input()), source.statements(threw).stream())
                .toList();
    }

    private <T> Optional<T> confined(long stack, Callable<T> task) {
        return within(stack, REPLAY_SECONDS, () -> {
            Guard.keepAlone(Thread.currentThread());
            return task.call();
        });
    }

    /** Does a task on the thread that has a stack of this size; empty if it fails or does not end. That thread is then left behind. */
    private <T> Optional<T> within(long stack, long seconds, Callable<T> task) {
        ExecutorService thread = threads.computeIfAbsent(
                stack + seconds,
                absent -> Executors.newSingleThreadExecutor(work -> new Thread(null, work, "grower", stack)));
        try {
            return Optional.of(thread.submit(task).get(seconds, TimeUnit.SECONDS));
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            threads.remove(stack + seconds);
            thread.shutdownNow();
            return Optional.empty();
        }
    }
}
