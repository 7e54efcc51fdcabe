package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.clock.Reflected;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * One run of a class's tests through their engine, cut into laps. A lap ends with a test, and is that test's. So a test has the making of
 * its instance too, and an engine may tell of a test after it has run. A static call between tests ends a lap of the class's set-up.
 */
final class TestRun implements TestExecutionListener {
    /** What follows a run. */
    interface Laps {
        default void begun(String name) {}

        /** The framework has called the test's code. */
        default void called(Reflected.Call call) {}

        /** The second argument is how often the test's method has run to its end. */
        void ended(String name, int passed, @Nullable Throwable failure);
    }

    private final String className;
    private final Laps laps;
    private @Nullable TestIdentifier current;
    private int passed;
    private @Nullable Throwable failure;

    private TestRun(String className, Laps laps) {
        this.className = className;
        this.laps = laps;
    }

    static void execute(Launcher launcher, LauncherDiscoveryRequest request, String className, Laps laps) {
        TestRun run = new TestRun(className, laps);
        Reflected.observe(run::called);
        try {
            launcher.execute(request, run);
            run.endSetUp(null);
        } catch (RuntimeException | LinkageError e) {
            run.endSetUp(e);
        } finally {
            Reflected.observe(null);
        }
    }

    private void called(Reflected.Call call) {
        laps.called(call);
        if (current == null && call.isStatic()) {
            endSetUp(null);
        }
    }

    private void endSetUp(@Nullable Throwable thrown) {
        laps.ended(TestProtocol.setUpOf(className), 1, thrown);
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        Optional<String> name = current == null ? TestNames.of(test, className) : Optional.empty();
        if (name.isPresent()) {
            current = test;
            passed = 0;
            failure = null;
            laps.begun(name.get());
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getStatus() == TestExecutionResult.Status.FAILED
                ? result.getThrowable().orElseGet(AssertionError::new)
                : null;
        passed += test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? 1 : 0;
        failure = failure == null ? thrown : failure;
        if (test.equals(current)) {
            current = null;
            laps.ended(TestNames.of(test, className).orElseThrow(), passed, failure);
        } else if (current == null && thrown != null) {
            endSetUp(thrown);
        }
    }
}
