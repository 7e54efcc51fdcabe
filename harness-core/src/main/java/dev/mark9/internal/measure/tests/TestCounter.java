package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.measure.count.CountingJdk;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the work that a project's code does for each of its tests. */
public final class TestCounter {
    private final Settings settings;
    private final Workspace workspace;
    private final Console console;
    private final CountingJdk jdk;
    private final Path runner;
    private final DoubleSupplier secondsLeft;

    /**
     * One test on one side.
     *
     * @param className the class through which it is selected
     * @param work null if it failed, or was only listed
     */
    public record Test(
            String name,
            String className,
            @Nullable Work work,
            @Nullable Failure failure) {}

    /** Prepares that. The last argument gives what is left of the command's time limit. */
    public TestCounter(Settings settings, Workspace workspace, Console console, DoubleSupplier secondsLeft) {
        this.settings = settings;
        this.workspace = workspace;
        this.console = console;
        this.secondsLeft = secondsLeft;
        jdk = new CountingJdk(workspace, console);
        try {
            runner = workspace.jarOf(List.of(TestProtocol.RUNNER, TestProtocol.BENCHMARK));
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }

    /** What makes benchmarks of the same tests. */
    public TestCases cases() {
        return new TestCases(settings, runner);
    }

    private TestForks forks(TestSuite suite) {
        return new TestForks(suite, settings, workspace, jdk, runner, secondsLeft);
    }

    /** Finds the tests, and runs none. */
    public List<Test> list(TestSuite suite) {
        TestForks forks = forks(suite);
        return forks.run(forks.wholeSuite(0), true).getOrDefault(0, Map.of()).values().stream()
                .map(test -> new Test(test.name, test.classes.iterator().next(), null, test.failure))
                .toList();
    }

    /** Runs each test three times. The first pays for what is made only once, and does not count. */
    public List<Test> count(TestSuite suite) {
        console.status("Counting the tests' work");
        TestForks forks = forks(suite);
        Map<Integer, Map<String, TestCounts>> rounds = forks.run(
                IntStream.range(0, 3)
                        .mapToObj(forks::wholeSuite)
                        .flatMap(List::stream)
                        .toList(),
                false);
        List<Test> tests = new ArrayList<>();
        rounds.getOrDefault(0, Map.of()).forEach((name, first) -> {
            List<TestCounts> later = Stream.of(1, 2)
                    .flatMap(round -> Stream.ofNullable(
                            rounds.getOrDefault(round, Map.of()).get(name)))
                    .filter(TestCounts::isCounted)
                    .toList();
            if (first.isCounted() || first.failure != null) {
                tests.add(new Test(
                        name,
                        first.classes.iterator().next(),
                        first.isCounted()
                                ? TestCounts.work(later.isEmpty() ? List.of(first) : later, true, settings.alpha())
                                : null,
                        first.failure));
            }
        });
        return tests;
    }

    /** Counts the tests of one module on both sides, and repeats those that differ. */
    public SuiteComparison compare(TestSuite older, TestSuite newer) {
        return new SuiteComparison(forks(older), forks(newer), settings, console);
    }
}
