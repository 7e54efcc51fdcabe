package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project's unit tests. Its work tree gives them, and any of its commits can give the code that they run.
 *
 * <p>Each side is a copy of the work tree's build, with that side's main code put in it. Its data files are that side's too, but for the tests' own. So tests may write
 * there, and meet paths of the same length.
 */
public final class ProjectTests {
    private static final String TEST = "test";

    /** Assertions would be counted although a program in production skips them, and a coverage agent would be counted too. */
    private static final Pattern LEFT_OUT = Pattern.compile("-ea|-enableassertions|-javaagent:.*(jacoco|kover).*");

    /** The name of a folder that holds tests, or their inputs and expected results. */
    private static final Pattern OF_TESTS = Pattern.compile("(?i)tests?|test[-_]?(data|fixtures|resources)|fixtures");

    private final Builds builds;
    private final Set<String> modules = new TreeSet<>();
    private final Build today;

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

    /** Each module's tests on the work tree's build. */
    public List<TestSuite> suites() {
        try {
            Path root = newCopy();
            List<TestSuite> suites = new ArrayList<>();
            for (BuiltModule module : withTests()) {
                suites.add(suite(module, module.classPath(), today, module.jvmArgs(), root));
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
            Path root = newCopy();
            dataFiles(commit).restore(base.then, root);
            List<TestSuite> suites = new ArrayList<>();
            for (BuiltModule module : withTests()) {
                for (Path folder : module.output()) {
                    BenchmarkCode.write(base.uneditedTests(module, folder), within(root, folder, today));
                }
                List<Path> libraries = base.librariesOfTests(module, used(List.of(module)));
                for (Path entry : libraries.stream().filter(base.then::made).toList()) {
                    Workspace.delete(within(root, entry, base.then));
                    Copies.ofFolder(entry, within(root, entry, base.then));
                }
                List<Path> classPath = Stream.concat(
                                module.output().stream().map(folder -> within(root, folder, today)), libraries.stream())
                        .toList();
                suites.add(suite(
                        module,
                        classPath,
                        base.then,
                        base.earlier(module).orElse(module).jvmArgs(),
                        root));
            }
            return suites;
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
    }

    /** What limits a comparison with a commit, once the suites of both sides have been asked for. */
    public Coverage coverage(String commit) {
        return builds.coverage(commit, used(withTests()));
    }

    /** The changed data files that are not the tests' own, by their names in a side's copy. */
    public Set<Path> changedData(String commit) {
        return dataFiles(commit).changed();
    }

    private DataFiles dataFiles(String commit) {
        return DataFiles.since(commit, builds.checkout, today)
                .only(name -> Stream.iterate(name.getParent(), Objects::nonNull, Path::getParent)
                        .noneMatch(
                                folder -> OF_TESTS.matcher(folder.getFileName().toString())
                                        .matches()));
    }

    private Path newCopy() throws IOException {
        Path root = builds.newSide();
        Copies.ofFolder(today.root(), root);
        return root;
    }

    /** Where a copy has what a build has made. Any other file stays where it is. */
    private static Path within(Path root, Path file, Build build) {
        return build.made(file) ? root.resolve(build.root().relativize(file)) : file;
    }

    private TestSuite suite(BuiltModule module, List<Path> entries, Build build, List<String> jvmArgs, Path root)
            throws IOException {
        UnaryOperator<String> moved = text -> text.replace(build.root().toString(), root.toString())
                .replace(today.root().toString(), root.toString());
        List<Path> own =
                entries.stream().map(entry -> within(root, entry, build)).toList();
        JUnitLibraries lacked = JUnitLibraries.lackedBy(own);
        List<Path> ofTests = Stream.of(today, build)
                .flatMap(each -> each.modules().stream()
                        .filter(any -> !any.sourceSet().equals(BuiltModule.MAIN))
                        .flatMap(any -> any.output().stream().map(folder -> within(root, folder, each))))
                .toList();
        Path folder = within(root, today.project().resolve(module.folder()), today);
        TestSuite suite = new TestSuite(
                module.folder(),
                root,
                folder,
                Stream.of(fetch(lacked.before(), module), own, fetch(lacked.after(), module))
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                module.output().stream()
                        .map(output -> within(root, output, today))
                        .toList(),
                own.stream()
                        .filter(entry -> entry.startsWith(root)
                                && !ofTests.contains(entry)
                                && !root.relativize(entry).toString().matches(".*(-tests\\.jar|(?i:test-?fixtures).*)"))
                        .toList(),
                jvmArgs.stream()
                        .filter(LEFT_OUT.asMatchPredicate().negate())
                        .map(moved)
                        .toList(),
                module.options().stream().map(moved).toList());
        suite.option("unread")
                .forEach(name -> builds.notices.add("Surefire's " + name
                        + " is not read, so the tests may differ from those that the build runs."));
        return suite;
    }

    private List<Path> fetch(List<String> coordinates, BuiltModule module) throws IOException {
        try {
            return coordinates.isEmpty()
                    ? List.of()
                    : builds.builder.fetch(coordinates, module.folder(), today, builds.workspace.newFile("-fetch"));
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The tests need " + String.join(" and ", coordinates)
                            + ", which could not be fetched. Add that to the tests' dependencies. " + e.getMessage(),
                    e);
        }
    }
}
