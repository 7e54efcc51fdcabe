package dev.mark9.internal.fork.platform;

import java.io.IOException;
import java.io.PrintStream;
import org.junit.platform.launcher.Launcher;

/** A whole suite of tests as a benchmark, which dirties a JVM. It does not matter whether they pass. */
@SuppressWarnings("NullAway.Init") // as any benchmark's, its field is set by the harness
public final class SuiteBenchmark {
    /** The file of its {@link Orders}. */
    public String file;

    public void run() throws IOException {
        PrintStream out = System.out;
        PrintStream err = System.err;
        Orders.silence();
        Launcher launcher = TestNames.launcher();
        Orders orders = new Orders();
        for (String[] entry : Orders.read(file)) {
            if (entry[0].equals(TestProtocol.LIST)) {
                TestRun.execute(launcher, orders.chosen(entry[1]).build(), entry[1], (name, passed, failure) -> {});
                orders.endStep();
            } else {
                orders.add(entry);
            }
        }
        System.setOut(out);
        System.setErr(err);
    }
}
