package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.measure.impact.DataChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's unit tests. Its work tree gives them, and any of its commits can give the code that they run. */
public final class ProjectTests {
    private static final String TEST = "test";

    /** The name of a folder that holds tests, or their inputs and expected results. */
    private static final Pattern OF_TESTS = Pattern.compile("(?i)tests?|test[-_]?(data|fixtures|resources)|fixtures");

    private final Builds builds;
    private final Set<String> modules = new TreeSet<>();
    private final Build today;
    private final Map<NotedTests, BuiltModule> noted = new LinkedHashMap<>();

    /**
     * Builds the work tree.
     *
     * @throws BadInput if it does not build, or has no tests
     */
    public ProjectTests(Builds builds) {
        this.builds = builds;
        Checkout checkout = builds.checkout;
        checkout.sources.forEach(source -> modules.add(checkout.tool.moduleOf(checkout.folder, source)));
        today = builds.ofWorkTree(modules);

        if (withTests().isEmpty()) {
            throw new BadInput(
                    "The build compiled no tests. If that takes a profile or a property, give it with --build-arg.");
        }
        try {
            NotedTests.of(today)
                    .forEach(tests -> tests.among(withTests()).ifPresent(module -> noted.put(tests, module)));
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
        if (noted.isEmpty()) {
            throw new BadInput(
                    "The build ran no tests. If that takes a profile or a property, give it with --build-arg.");
        }
        List<String> idle = withTests().stream()
                .filter(module -> !noted.containsValue(module))
                .map(module -> module.folder().isEmpty() ? "the root module" : module.folder())
                .toList();
        if (!idle.isEmpty()) {
            builds.notices.add(
                    "The build runs no tests in " + Differences.some(idle) + ", so Mark9 runs none there either.");
        }
    }

    private List<BuiltModule> withTests() {
        return today.modules().stream()
                .filter(module -> module.sourceSet().equals(TEST) && modules.contains(module.folder()))
                .filter(module -> module.output().stream()
                        .anyMatch(folder -> !ClassPath.classFiles(folder).isEmpty()))
                .toList();
    }

    private List<String> used(List<BuiltModule> some) {
        return some.stream()
                .flatMap(module -> Stream.concat(
                        Stream.of(module.folder()),
                        module.classPath().stream().flatMap(entry -> builds.maker(entry, today).stream())))
                .distinct()
                .sorted()
                .toList();
    }

    /** The tests on the work tree's build. */
    public List<TestSuite> suites() {
        try {
            TestCopy copy = TestCopy.of(builds, today, today);
            List<TestSuite> suites = new ArrayList<>();
            for (Map.Entry<NotedTests, BuiltModule> each : noted.entrySet()) {
                suites.add(copy.suite(
                        each.getKey(), each.getValue(), each.getValue().classPath()));
            }
            return suites;
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
    }

    /**
     * The same tests, in the same order, on a commit's build. One that nobody has edited since is as that commit compiled it.
     *
     * @throws BuildFailed if that does not build
     */
    public List<TestSuite> suites(String commit) {
        BaseSide base = builds.ofCommit(commit, today, used(withTests()));
        try {
            TestCopy copy = TestCopy.of(builds, today, base.then);
            dataFiles(commit).restore(base.then, copy.root());
            for (BuiltModule module :
                    base.then.modules().stream().filter(BuiltModule::isMain).toList()) {
                for (Path folder : module.output()) {
                    copy.take(folder);
                }
            }
            List<TestSuite> suites = new ArrayList<>();
            for (Map.Entry<NotedTests, BuiltModule> each : noted.entrySet()) {
                BuiltModule module = each.getValue();
                List<Path> libraries = base.librariesOfTests(module, used(List.of(module)));
                for (Path folder : module.output()) {
                    BenchmarkCode.write(base.tests(module, folder, libraries), copy.place(folder));
                }
                for (Path entry : libraries.stream().filter(base.then::made).toList()) {
                    copy.take(entry);
                }
                suites.add(copy.suite(
                        each.getKey(),
                        module,
                        Stream.concat(module.output().stream(), libraries.stream())
                                .toList()));
            }
            return suites;
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
    }

    /** What limits a comparison with a commit, once the suites of both sides have been asked for. */
    public Coverage coverage(String commit) {
        return builds.coverage(commit, used(List.copyOf(noted.values())));
    }

    /** The changed data files that are not the tests' own, by their names in a side's copy. */
    public DataChange changedData(String commit) {
        return new DataChange(builds.git().root(), dataFiles(commit).changed());
    }

    private DataFiles dataFiles(String commit) {
        return DataFiles.since(commit, builds.checkout, today)
                .only(name -> Stream.iterate(name.getParent(), Objects::nonNull, Path::getParent)
                        .noneMatch(
                                folder -> OF_TESTS.matcher(folder.getFileName().toString())
                                        .matches()));
    }
}
