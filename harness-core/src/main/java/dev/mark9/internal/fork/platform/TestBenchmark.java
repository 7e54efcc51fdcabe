package dev.mark9.internal.fork.platform;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** One test as a benchmark. Each call has its engine run it, with its class's and its own set-up. Finding it is not timed. */
@SuppressWarnings("NullAway.Init") // as any benchmark's, its fields are set by the harness and by its fixtures
public final class TestBenchmark implements TestExecutionListener {
    /** The class to select, and the test's name. */
    public String className;

    public String name;

    private Launcher launcher;
    private LauncherDiscoveryRequest request;
    private TestPlan plan;
    private int passed;
    private @Nullable Throwable failure;

    /** The fixture of a fork. */
    public void find() {
        // What a test prints would otherwise be written out thousands of times.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        launcher = TestNames.launcher();
        TestPlan found =
                launcher.discover(TestNames.request(className, name::equals).build());
        request = TestNames.request()
                .selectors(found.getRoots().stream()
                        .flatMap(root -> found.getDescendants(root).stream())
                        .filter(test -> TestNames.of(test, className).equals(Optional.of(name)))
                        .map(test -> DiscoverySelectors.selectUniqueId(test.getUniqueId()))
                        .toList())
                .build();
    }

    /** The fixture of a call, since a plan can run only once. */
    public void plan() {
        plan = launcher.discover(request);
        passed = 0;
    }

    public void run() throws Throwable {
        launcher.execute(plan, this);
        if (failure != null) {
            throw failure;
        } else if (passed == 0) {
            throw new IllegalStateException("the test was skipped");
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            failure = result.getThrowable().orElseGet(AssertionError::new);
        }
        passed += test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? 1 : 0;
    }
}
