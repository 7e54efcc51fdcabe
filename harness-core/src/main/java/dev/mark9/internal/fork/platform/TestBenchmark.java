package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.worker.state.Stopwatch;

/** One test as a benchmark. A call has the test's set-up too, and its figure is the time that it spends in the project's code. */
@SuppressWarnings("NullAway.Init") // as any benchmark's, its fields are set by the harness and by its fixtures
public final class TestBenchmark {
    /** The class to select, the test's name, and the file of its {@link Orders}. */
    public String className;

    public String name;
    public String file;

    private Repetition test;
    private boolean clocked;

    /** The set-up of a fork. */
    public void find() throws Throwable {
        Orders orders = new Orders();
        Orders.read(file).forEach(orders::add);
        clocked = orders.startClock();
        test = new Repetition(TestNames.launcher(), orders, className, name, Way.valueOf(orders.one(TestProtocol.WAY)));
    }

    public void run() throws Throwable {
        long nanos = test.run();
        if (clocked) {
            Stopwatch.report(nanos);
        }
    }

    /** The teardown of a fork. */
    public void close() throws Throwable {
        test.close();
    }
}
