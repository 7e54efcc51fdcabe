package dev.mark9.internal.fork.platform;

import dev.mark9.internal.fork.clock.ClockAgent;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** The entries of the {@link TestProtocol} that are in force, and the tests that they choose. */
final class Orders {
    private static final List<String> OF_A_STEP = List.of(
            TestProtocol.ALLOW,
            TestProtocol.ONLY,
            TestProtocol.SKIP,
            TestProtocol.SEED,
            TestProtocol.WAY,
            TestProtocol.CALLS);

    private final Map<String, Set<String>> entries = new HashMap<>();

    /** Each key of a file with its value. */
    static List<String[]> read(String file) throws IOException {
        return Stream.of(Files.readString(Path.of(file)).split("\0", 0))
                .map(entry -> entry.split("=", 2))
                .toList();
    }

    void add(String[] entry) {
        entries.computeIfAbsent(entry[0], absent -> new LinkedHashSet<>()).add(entry[1]);
    }

    void endStep() {
        OF_A_STEP.forEach(entries::remove);
    }

    Set<String> all(String key) {
        return entries.getOrDefault(key, Set.of());
    }

    String one(String key) {
        return all(key).iterator().next();
    }

    /** Drops what tests print, since it would be written thousands of times. */
    static void silence() {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** Sets the clock up, and says whether there is any. */
    boolean startClock() {
        silence();
        ClockAgent.time(List.copyOf(all(TestProtocol.ENTRY)));
        for (String name : all(TestProtocol.LOAD)) {
            try {
                // Asking for its methods links it, and runs none of its code.
                var unused = Class.forName(name, false, ClassLoader.getSystemClassLoader())
                        .getDeclaredMethods();
            } catch (ClassNotFoundException | LinkageError e) {
                // Only the other side has it, or it is made while the test runs.
            }
        }
        return !all(TestProtocol.ENTRY).isEmpty();
    }

    /** The tests of a class that all entries choose. */
    LauncherDiscoveryRequestBuilder chosen(String className) {
        Predicate<String> only = only(className, all(TestProtocol.ONLY));
        return request(className, name -> {
            Predicate<String> found =
                    regex -> Pattern.compile(regex).matcher(name).find();
            return !all(TestProtocol.SKIP).contains(name)
                    && all(TestProtocol.REQUIRE).stream().allMatch(found)
                    && all(TestProtocol.EXCLUDE).stream().noneMatch(found)
                    && only.test(name);
        });
    }

    /** Admits some tests, or all if there are none. A class is set up only for a test, so its set-up alone stands for its first. */
    static Predicate<String> only(String className, Set<String> names) {
        Set<String> admitted = new HashSet<>(names);
        admitted.remove(TestProtocol.setUpOf(className));
        return name -> names.isEmpty() || admitted.contains(name) || (admitted.isEmpty() && admitted.add(name));
    }

    /** Some of those tests of a class that the build runs. */
    LauncherDiscoveryRequestBuilder request(String className, Predicate<String> wanted) {
        Set<String> allowed = Set.copyOf(all(TestProtocol.ALLOW));
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(TestNames.method(test.getSource())
                        .map(method -> allowed.isEmpty()
                                || allowed.contains(method.getClassName() + "#" + method.getMethodName()))
                        .orElse(true)
                && TestNames.of(test.getSource(), test.isTest(), test.getDisplayName(), className)
                        .map(wanted::test)
                        .orElse(true));
        return request().selectors(DiscoverySelectors.selectClass(className)).filters(filter);
    }

    /** Tests run one after another, and no timeout of Jupiter's ends one that counting has slowed. */
    LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request()
                .filters(EngineFilter.includeEngines(List.copyOf(all(TestProtocol.ENGINE))))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.vintage.execution.parallel.enabled", "false")
                .configurationParameter("testng.parallel", "none")
                .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled");
    }
}
