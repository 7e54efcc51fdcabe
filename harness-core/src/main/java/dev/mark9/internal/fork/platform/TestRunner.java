package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.counter.Encoder;
import dev.mark9.internal.fork.counter.TestTally;
import dev.mark9.internal.fork.worker.protocol.WorkerError;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestPlan;

/** The main class of a JVM that lists, counts or screens tests. Its arguments are the two files of the {@link TestProtocol}. */
public final class TestRunner implements TestRun.Laps {
    /** How long a test is screened at a time, however many calls were ordered. */
    private static final long SCREEN_NANOS = 250_000_000;

    /** The frameworks' own timeouts. */
    private static final Pattern TIMEOUT = Pattern.compile(
            "Test(TimedOut|Timeout)Exception|ThreadTimeoutException|SpockTimeoutError|(test|execution) timed out after|exceeded timeout of");

    private final OutputStream out;
    private final Launcher launcher = TestNames.launcher();
    private final Orders orders = new Orders();
    private @Nullable TestTally tally;
    private boolean clocked;
    private StrayThreads strays = new StrayThreads();

    private TestRunner(OutputStream out) {
        this.out = out;
    }

    public static void main(String[] args) throws IOException {
        try (OutputStream out = new FileOutputStream(args[1])) {
            TestRunner runner = new TestRunner(out);
            Orders.read(args[0]).forEach(runner::follow);
            runner.send(new Encoder().number(TestProtocol.DONE));
        }
        // Tests leave threads behind.
        System.exit(0);
    }

    private void follow(String[] entry) {
        Consumer<String> step = switch (entry[0]) {
            case TestProtocol.LIST -> this::list;
            case TestProtocol.COUNT -> this::count;
            case TestProtocol.REPLAY -> this::replay;
            case TestProtocol.TIME -> this::time;
            default -> null;
        };
        if (step == null) {
            orders.add(entry);
            return;
        }
        send(new Encoder().number(TestProtocol.STEP));
        try {
            step.accept(entry[1]);
        } catch (RuntimeException | LinkageError e) {
            fail(TestProtocol.setUpOf(entry[1]), e);
        }
        orders.endStep();
    }

    /** Some engines know their tests only by running them. */
    private void list(String className) {
        TestPlan plan = launcher.discover(orders.chosen(className).build());
        TestNames.in(plan)
                .flatMap(test -> TestNames.of(test, className).stream())
                .forEach(this::begun);
        if (orders.all(TestProtocol.ALLOW).isEmpty()
                && TestNames.in(plan)
                        .allMatch(test -> TestNames.of(test, className).isEmpty())) {
            TestRun.execute(launcher, orders.chosen(className).build(), className, this);
        }
    }

    private void count(String className) {
        startLap();
        TestRun.execute(launcher, orders.chosen(className).build(), className, this);
    }

    private void startLap() {
        tally = tally == null ? new TestTally() : tally;
        tally.begin(Integer.parseInt(orders.one(TestProtocol.SEED)));
    }

    @Override
    public void begun(String name) {
        send(new Encoder().number(TestProtocol.BEGUN).text(name));
        strays = new StrayThreads();
        if (tally != null && !orders.all(TestProtocol.WORK).isEmpty()) {
            tally.limit(Long.parseLong(orders.one(TestProtocol.WORK)));
        }
    }

    @Override
    public void ended(String name, int passed, @Nullable Throwable failure) {
        if (tally != null && (tally.wasHalted() || tally.hasStopped())) {
            send(new Encoder()
                    .number(TestProtocol.FAILED)
                    .text(name)
                    .number(1)
                    .text(
                            tally.wasHalted()
                                    ? "it does too much work to be counted"
                                    : "Mark9's counters stopped in it"));
        } else if (failure != null) {
            fail(name, failure);
        }
        if (tally != null) {
            send(tally.end(new Encoder().number(TestProtocol.COUNTED).text(name).number(passed)));
            if (!name.endsWith(TestProtocol.SETUP) && strays.areBusy()) {
                send(new Encoder().number(TestProtocol.SPOILT));
                Runtime.getRuntime().halt(0);
            }
            startLap();
        }
    }

    /** Something that is done with a test which is ready to be repeated. */
    private interface Use {
        void of(String name, Repetition test) throws Throwable;
    }

    private void repeat(String className, Way way, Use use) {
        String name = orders.one(TestProtocol.ONLY);
        if (!orders.all(TestProtocol.SKIP).contains(name)) {
            begun(name);
            try {
                Repetition test = new Repetition(launcher, orders, className, name, way);
                try {
                    use.of(name, test);
                } finally {
                    test.close();
                }
            } catch (Throwable thrown) {
                fail(name, thrown);
            }
        }
    }

    /** The second call is counted, since the first may live on what the engine's run has left. */
    private void replay(String className) {
        repeat(className, Way.DIRECT, (name, test) -> {
            test.run();
            startLap();
            test.run();
            ended(name, 1, null);
        });
    }

    /** Noise and the compiler only add time, so the lower quartile stands for the calls. A test that runs once is timed whole. */
    private void time(String className) {
        clocked = clocked || orders.startClock();
        Way way = Way.valueOf(orders.one(TestProtocol.WAY));
        repeat(className, way, (name, test) -> {
            long[] nanos = new long[Integer.parseInt(orders.one(TestProtocol.CALLS))];
            int made = 0;
            long start = System.nanoTime();
            do {
                nanos[made++] = test.run();
            } while (made < nanos.length && System.nanoTime() - start < SCREEN_NANOS);
            Arrays.sort(nanos, 0, made);
            send(new Encoder()
                    .number(TestProtocol.TIMED)
                    .text(name)
                    .number(way == Way.ONCE ? System.nanoTime() - start : nanos[made / 4]));
        });
    }

    private void fail(String name, Throwable thrown) {
        WorkerError error = WorkerError.of("it", thrown);
        send(new Encoder()
                .number(TestProtocol.FAILED)
                .text(name)
                .number(TIMEOUT.matcher(error.summary()).find() ? 1 : 0)
                .text(error.summary() + "\n" + error.trace()));
    }

    private void send(Encoder record) {
        try {
            out.write(record.toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
