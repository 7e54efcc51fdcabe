package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.discovery.Library;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One side of a project's tests: a copy of the work tree's build, with that side's main code put in it. So tests may write there, and meet
 * paths of the same length.
 *
 * @param main the build that has the side's main code
 */
record TestCopy(Builds builds, Build today, Build main, Path root) {
    private static final Pattern MODULE_FLAG = Pattern.compile("--(module-path|patch-module|add-modules|add-reads)=.*");
    private static final String MODULE_PATH = "--module-path=";

    /** What a build tool adds to a class path in order to run tests. Mark9 fetches its own. */
    private static final Pattern OF_THE_TOOL =
            Pattern.compile(".*(junit|opentest4j|apiguardian|surefire|gradle-worker)[^/\\\\]*\\.jar");

    static TestCopy of(Builds builds, Build today, Build main) throws IOException {
        Path root = builds.newSide();
        Copies.ofFolder(today.root(), root);
        return new TestCopy(builds, today, main, root);
    }

    /** Where it has what either build has made. Any other file stays where it is. */
    Path place(Path file) {
        return Stream.of(main, today)
                .filter(build -> build.made(file))
                .map(build -> root.resolve(build.root().relativize(file)))
                .findFirst()
                .orElse(file);
    }

    /** Puts what the side's own build has made in the place of today's. */
    void take(Path entry) throws IOException {
        Workspace.delete(place(entry));
        Copies.ofFolder(entry, place(entry));
    }

    /**
     * Some tests, as the build would run them here.
     *
     * @param entries the module's class path on this side
     */
    TestSuite suite(NotedTests noted, BuiltModule module, List<Path> entries) throws IOException {
        List<Path> own = Stream.concat(
                        entries.stream().filter(entry -> !isWithheld(entry, noted, module)), added(noted, module))
                .map(this::place)
                .distinct()
                .toList();
        JUnitLibraries lacked = JUnitLibraries.lackedBy(own, noted.engines());
        List<Path> ofTests = modules(false)
                .flatMap(any -> any.output().stream())
                .map(this::place)
                .toList();
        Set<Path> shipped =
                modules(true).flatMap(any -> any.classPath().stream()).collect(Collectors.toSet());
        UnaryOperator<String> moved = text -> text.replace(today.root().toString(), root.toString());
        Map<String, String> environment = new TreeMap<>(noted.environment());
        environment.replaceAll((name, value) -> moved.apply(value));
        return new TestSuite(
                module.folder(),
                root,
                new TestSuite.Launch(
                        noted.usableJava(),
                        place(noted.directory()),
                        jvmArgs(noted.jvmArgs().stream().map(moved).toList(), own),
                        environment),
                Stream.of(fetch(lacked.before(), module), own, fetch(lacked.after(), module))
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                own.stream()
                        .filter(entry -> entry.startsWith(root)
                                && !ofTests.contains(entry)
                                && !root.relativize(entry).toString().matches(".*(-tests\\.jar|(?i:test-?fixtures).*)"))
                        .toList(),
                own.stream()
                        .filter(entry -> !entry.startsWith(root) && shipped.contains(entry))
                        .toList(),
                noted.engines(),
                noted.classes());
    }

    private Stream<BuiltModule> modules(boolean shipped) {
        return Stream.of(today, main)
                .flatMap(build -> build.modules().stream())
                .filter(module -> module.isMain() == shipped);
    }

    /** Whether the build keeps a library of the module's from these tests. */
    private boolean isWithheld(Path entry, NotedTests noted, BuiltModule module) {
        Path library = namesake(entry, module.classPath()).orElse(entry);
        return module.classPath().contains(library)
                && !today.made(library)
                && namesake(library, noted.classPath()).isEmpty()
                && noted.jvmArgs().stream()
                        .noneMatch(argument ->
                                argument.contains(library.getFileName().toString()));
    }

    /** What the build gives these tests beyond the module's class path. Its main code is never among that, in whatever form. */
    private Stream<Path> added(NotedTests noted, BuiltModule module) {
        return noted.classPath().stream()
                .filter(entry -> namesake(entry, module.classPath()).isEmpty()
                        && !OF_THE_TOOL.matcher(entry.toString()).matches()
                        && modules(true)
                                .noneMatch(any -> any.output().contains(entry)
                                        || any.classPath().contains(entry)));
    }

    /** An entry itself if it is among some, or else another version of it. */
    private static Optional<Path> namesake(Path entry, List<Path> entries) {
        Optional<String> name = Library.in(entry).map(Library::name);
        return entries.contains(entry)
                ? Optional.of(entry)
                : entries.stream()
                        .filter(other -> name.isPresent()
                                && name.equals(Library.in(other).map(Library::name)))
                        .findFirst();
    }

    /** The build's arguments, with this side's versions on the module path. A side that has no module yet runs on the class path. */
    private List<String> jvmArgs(List<String> noted, List<Path> own) {
        Predicate<Build> isModular = build -> build.modules().stream()
                .filter(BuiltModule::isMain)
                .flatMap(module -> module.output().stream())
                .anyMatch(folder -> Files.exists(folder.resolve("module-info.class")));
        boolean modular = isModular.test(main) || !isModular.test(today);
        return noted.stream()
                .filter(argument -> modular || !MODULE_FLAG.matcher(argument).matches())
                .map(argument -> argument.startsWith(MODULE_PATH) && !main.equals(today)
                        ? MODULE_PATH + modulePath(argument.substring(MODULE_PATH.length()), own)
                        : argument)
                .toList();
    }

    private String modulePath(String noted, List<Path> own) {
        List<Path> todays = today.modules().stream()
                .flatMap(module -> module.classPath().stream())
                .toList();
        List<Path> outputs = main.modules().stream()
                .flatMap(module -> module.output().stream())
                .map(this::place)
                .toList();
        return Stream.concat(
                        BuiltModule.existing(noted).stream()
                                .flatMap(entry -> namesake(entry, own)
                                        .or(() -> Optional.of(entry)
                                                .filter(any -> outputs.contains(entry)
                                                        || OF_THE_TOOL
                                                                .matcher(entry.toString())
                                                                .matches()))
                                        .stream()),
                        own.stream()
                                .filter(entry -> !entry.startsWith(root)
                                        && namesake(entry, todays).isEmpty()))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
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
