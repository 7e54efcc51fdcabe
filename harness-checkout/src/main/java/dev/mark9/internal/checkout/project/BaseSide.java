package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.Linkage;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts today's benchmarks together with an earlier commit's build. */
final class BaseSide {
    private final Build today;
    final Build then;
    final UnaryOperator<String> earlierFolder;
    private final BiFunction<Path, Build, Optional<String>> maker;
    private final Set<String> edited;
    private final Workspace workspace;
    private final Consumer<String> notices;

    /**
     * Prepares that for one commit.
     *
     * @param earlierFolder the folder that a module had then
     * @param maker the folder of the module that has made a class path entry in a build
     * @param edited the names of the files that have changed since, without their folders
     */
    BaseSide(
            Build today,
            Build then,
            UnaryOperator<String> earlierFolder,
            BiFunction<Path, Build, Optional<String>> maker,
            Set<String> edited,
            Workspace workspace,
            Consumer<String> notices) {
        this.today = today;
        this.then = then;
        this.earlierFolder = earlierFolder;
        this.maker = maker;
        this.edited = edited;
        this.workspace = workspace;
        this.notices = notices;
    }

    /** The module as the commit built it; empty if it lacks it. */
    Optional<BuiltModule> earlier(BuiltModule module) {
        return then.find(earlierFolder.apply(module.folder()), module.sourceSet())
                .filter(each -> !each.output().isEmpty());
    }

    /**
     * The commit's own class path for a module. A library that only today's build has is added only for the benchmarks' sake.
     *
     * @param used the folders of the modules whose code the benchmarks run today
     */
    List<Path> libraries(BuiltModule module, List<Path> benchmarks, List<String> used) {
        Optional<BuiltModule> same = earlier(module);
        Set<Path> entries = new LinkedHashSet<>();
        same.ifPresent(each -> entries.addAll(each.classPath()));
        used.forEach(name -> then.find(earlierFolder.apply(name), BuiltModule.MAIN)
                .filter(each -> same.isEmpty() || !dependsOn(same.get(), each.folder(), then))
                .map(each -> missing(withheld(name, module), each.classPath()))
                .ifPresent(more -> entries.addAll(missing(entries, more))));
        if (!module.isMain()) {
            same.ifPresent(each -> each.output().forEach(entries::remove));
        }
        List<Path> fresh = missing(
                entries,
                module.classPath().stream().filter(entry -> !today.made(entry)).toList());
        Set<Path> ofCode = used.stream()
                .flatMap(name -> today.find(name, BuiltModule.MAIN).filter(each -> !each.equals(module)).stream())
                .flatMap(each -> each.classPath().stream())
                .collect(Collectors.toSet());
        List<Path> named = Linkage.needed(BenchmarkCode.serving(benchmarks).values(), List.copyOf(entries), fresh);
        fresh.stream()
                .filter(entry -> named.contains(entry) || (same.isEmpty() && !ofCode.contains(entry)))
                .forEach(entries::add);
        if (module.isMain() && same.isEmpty() && used.stream().anyMatch(name -> !name.equals(module.folder()))) {
            // A new module has no earlier form. It comes last, so a class that has moved into it is still the base's
            // own.
            entries.addAll(module.output());
        }
        return List.copyOf(entries);
    }

    private boolean dependsOn(BuiltModule module, String folder, Build build) {
        return module.classPath().stream()
                .filter(entry -> !module.output().contains(entry))
                .anyMatch(entry -> maker.apply(entry, build).equals(Optional.of(folder)));
    }

    /** The libraries that the module in a folder does not pass on to its user today, such as its optional and provided ones. */
    private Set<Path> withheld(String folder, BuiltModule user) {
        return today.find(folder, BuiltModule.MAIN)
                .filter(each -> dependsOn(user, folder, today))
                .map(each -> Set.copyOf(missing(
                        Set.copyOf(user.classPath()),
                        each.classPath().stream()
                                .filter(entry -> !today.made(entry))
                                .toList())))
                .orElse(Set.of());
    }

    /**
     * The commit's own class path for a module's tests, with the libraries that only today's tests have.
     *
     * @param used the folders of the modules whose code the tests run today
     */
    List<Path> librariesOfTests(BuiltModule module, List<String> used) {
        Set<Path> entries = new LinkedHashSet<>(libraries(module, List.of(), used));
        List<Path> ofMain = today.find(module.folder(), BuiltModule.MAIN)
                .map(BuiltModule::classPath)
                .orElse(List.of());
        entries.addAll(missing(
                entries,
                module.classPath().stream()
                        .filter(entry -> !today.made(entry) && !ofMain.contains(entry))
                        .toList()));
        return List.copyOf(entries);
    }

    /**
     * The classes of the tests in a folder, where they are not as today's: the commit's own if nobody has edited them since, and otherwise
     * without what names a class that these libraries lack.
     */
    Map<String, byte[]> tests(BuiltModule module, Path folder, List<Path> libraries) {
        Map<String, byte[]> tests = BenchmarkCode.asCompiledBy(
                earlier(module).map(BuiltModule::output).orElse(List.of()),
                List.of(folder),
                file -> !edited.contains(file));
        try (ClassPath now = new ClassPath(module.classPath(), Runtime.version());
                ClassPath before = new ClassPath(
                        Stream.concat(module.output().stream(), libraries.stream())
                                .toList(),
                        Runtime.version())) {
            BenchmarkCode.classes(List.of(folder)).forEach((name, bytes) -> {
                if (edited.contains(BenchmarkCode.sourceFile(name, bytes))) {
                    tests.put(name, Linkage.loadable(bytes, now, before));
                }
            });
        }
        return tests;
    }

    /** The entries of {@code more} that {@code entries} lacks. Another build or version of an entry counts as that entry. */
    private static List<Path> missing(Set<Path> entries, List<Path> more) {
        List<Path> others =
                more.stream().filter(entry -> !entries.contains(entry)).toList();
        Set<String> classes = entries.stream()
                .filter(entry -> !others.isEmpty())
                .flatMap(entry -> ClassPath.classFiles(entry).stream())
                .collect(Collectors.toSet());
        return others.stream()
                .filter(entry -> Collections.disjoint(classes, ClassPath.classFiles(entry)))
                .toList();
    }

    /** The edited files that hold benchmarks, and in which the edit may be to production code. */
    private Set<String> shipped(List<Path> benchmarks, List<Path> earlierOutput) {
        Map<String, byte[]> now = BenchmarkCode.classes(benchmarks);
        Set<String> files = new TreeSet<>();
        BenchmarkCode.asCompiledBy(earlierOutput, benchmarks, edited::contains).forEach((name, bytes) -> {
            if (now.containsKey(name) && BenchmarkCode.mayShipEdit(now.get(name), bytes)) {
                files.add(BenchmarkCode.sourceFile(name, bytes));
            }
        });
        return files;
    }

    /**
     * The benchmarks to run on those libraries. They are the commit's own classes of the files that nobody has edited since, and
     * today's of the others. If today's cannot link there, or hold production code, the commit's own take their place too.
     */
    List<Path> benchmarks(BuiltModule module, List<Path> benchmarks, List<Path> libraries) throws IOException {
        List<Path> output = earlier(module).map(BuiltModule::output).orElse(List.of());
        Set<String> had = BenchmarkCode.sourceFiles(output);
        Map<String, Boolean> links = new TreeMap<>();
        try (ClassPath now = new ClassPath(module.classPath(), Runtime.version());
                ClassPath before = new ClassPath(
                        Stream.concat(benchmarks.stream(), libraries.stream()).toList(), Runtime.version())) {
            BenchmarkCode.serving(benchmarks).forEach((name, bytes) -> {
                String file = BenchmarkCode.sourceFile(name, bytes);
                if (edited.contains(file) && had.contains(file)) {
                    links.merge(file, !Linkage.needsMore(bytes, now, before), Boolean::logicalAnd);
                }
            });
        }
        boolean ownCopy = links.containsValue(false);
        Set<String> shipped = module.isMain() ? shipped(benchmarks, output) : Set.of();
        links.keySet().removeAll(shipped);
        Map<String, byte[]> own = BenchmarkCode.asCompiledBy(
                output,
                benchmarks,
                file -> !edited.contains(file) || shipped.contains(file) || (ownCopy && links.containsKey(file)));
        if (!shipped.isEmpty()) {
            notices.accept("The base runs its own " + Differences.some(List.copyOf(shipped))
                    + ", since that has code beside its benchmarks. So the edits there count too.");
        }
        if (!links.isEmpty()) {
            notices.accept(
                    ownCopy
                            ? "The base runs its own " + Differences.some(List.copyOf(links.keySet()))
                                    + ", since today's needs code that the base lacks. So the edits there count too."
                            : "Both sides run today's " + Differences.some(List.copyOf(links.keySet()))
                                    + ". A change to a constant or an inline function that was compiled into that is not seen.");
        }
        return own.isEmpty()
                ? benchmarks
                : Stream.concat(
                                Stream.of(BenchmarkCode.write(own, workspace.newFile("-benchmarks"))),
                                benchmarks.stream())
                        .toList();
    }
}
