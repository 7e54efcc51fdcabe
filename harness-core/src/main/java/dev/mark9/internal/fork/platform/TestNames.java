package dev.mark9.internal.fork.platform;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherFactory;

/** Names tests as cases. All invocations of one test method are one case. */
final class TestNames {
    private TestNames() {}

    /** {@code pkg.Class.method}; empty for what only holds tests. A test without a method goes by the class that was selected. */
    static Optional<String> of(Optional<TestSource> source, boolean isTest, String displayName, String selected) {
        return method(source)
                .map(method -> method.getClassName().replace('$', '.') + "." + method.getMethodName())
                .or(() -> Optional.of(selected.replace('$', '.') + "." + displayName)
                        .filter(name -> isTest));
    }

    static Optional<String> of(TestIdentifier test, String selected) {
        return of(test.getSource(), test.isTest(), test.getDisplayName(), selected);
    }

    static Optional<MethodSource> method(Optional<TestSource> source) {
        return source.filter(MethodSource.class::isInstance).map(MethodSource.class::cast);
    }

    /** All that is in a plan, below its engines. */
    static Stream<TestIdentifier> in(TestPlan plan) {
        return plan.getRoots().stream().flatMap(root -> plan.getDescendants(root).stream());
    }

    /** One launcher for many runs. From JUnit 5.8 on, only that of a session does not search the class path anew for each. */
    static Launcher launcher() {
        try {
            return LauncherFactory.openSession().getLauncher();
        } catch (NoSuchMethodError e) {
            return LauncherFactory.create();
        }
    }
}
