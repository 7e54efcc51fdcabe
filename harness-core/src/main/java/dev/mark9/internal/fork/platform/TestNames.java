package dev.mark9.internal.fork.platform;

import java.util.Optional;
import java.util.function.Predicate;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Names tests as cases. All invocations of one test method are one case. */
final class TestNames {
    private TestNames() {}

    /** {@code pkg.Class.method}; empty for what only holds tests. A test without a method goes by the class that was selected. */
    static Optional<String> of(Optional<TestSource> source, boolean isTest, String displayName, String selected) {
        return source.filter(MethodSource.class::isInstance)
                .map(MethodSource.class::cast)
                .map(method -> method.getClassName().replace('$', '.') + "." + method.getMethodName())
                .or(() -> Optional.of(selected.replace('$', '.') + "." + displayName)
                        .filter(name -> isTest));
    }

    static Optional<String> of(TestIdentifier test, String selected) {
        return of(test.getSource(), test.isTest(), test.getDisplayName(), selected);
    }

    /** Asks for some tests of a class. They run one after another, and no timeout of JUnit's ends one that counting has slowed. */
    static LauncherDiscoveryRequestBuilder request(String className, Predicate<String> wanted) {
        PostDiscoveryFilter filter =
                test -> FilterResult.includedIf(of(test.getSource(), test.isTest(), test.getDisplayName(), className)
                        .map(wanted::test)
                        .orElse(true));
        return request().selectors(DiscoverySelectors.selectClass(className)).filters(filter);
    }

    static LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.vintage.execution.parallel.enabled", "false")
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled");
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
