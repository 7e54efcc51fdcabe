package dev.mark9.internal.project;

import dev.mark9.internal.data.Labels;
import dev.mark9.internal.discovery.ClassPath;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.plan.Differences;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project in a git checkout, whose work tree gives the benchmarks and any of whose commits can give the code that they measure. */
public final class Project implements AutoCloseable {
    private final Checkout checkout;
    private final CommitBuilder builder;
    private final Settings settings;
    private final Console console;
    private final Workspace workspace;
    private final Map<BuiltModule, List<Path>> benchmarkCode = new LinkedHashMap<>();
    private @Nullable Build workTree;

    /**
     * Finds the project and its benchmarks' sources, and builds nothing yet.
     *
     * @param from any folder of it; if there are benchmarks below that, only they are used
     * @param callingTool the command that starts the Maven or Gradle whose plugin is calling; empty on the command line
     * @throws BadInput if there is no such project, or it has no benchmarks
     */
    public Project(Path from, String callingTool, Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
        try {
            checkout = new Checkout(from, callingTool, settings);
            builder = new CommitBuilder(checkout, settings.find(Options.TIME_LIMIT), console);
        } catch (IOException e) {
            throw cannotWork(e);
        }
        workspace = new Workspace();
    }

    public Git git() {
        return checkout.git;
    }

    /** The files of the work tree that are not as a commit has them. */
    public Set<Path> changedSince(String commit) {
        return checkout.changedSince(commit);
    }

    /**
     * Each module's benchmarks on the work tree's build.
     *
     * @throws BadInput if that does not build, or has none
     */
    public List<Planner.Source> sources() {
        buildWorkTree();
        return benchmarkCode.keySet().stream()
                .map(module -> source(module, module.output(), module.classPath()))
                .toList();
    }

    /**
     * The same benchmarks, in the same order, on a commit's build.
     *
     * @throws BuildFailed if that does not build
     */
    public List<Planner.Source> sources(String commit) {
        Build today = buildWorkTree();
        Build then = build(commit, new BuildTool.Request(usedModules(today), checkout.sources, false));
        Set<String> edited = checkout.changedSince(commit).stream()
                .map(file -> file.getFileName().toString())
                .collect(Collectors.toSet());
        return benchmarkCode.entrySet().stream()
                .map(each -> source(
                        each.getKey(),
                        benchmarks(each.getKey(), each.getValue(), then, edited),
                        libraries(each.getKey(), today, then)))
                .toList();
    }

    private List<Path> benchmarks(BuiltModule module, List<Path> today, Build then, Set<String> edited) {
        List<Path> output = then.find(module.folder(), module.sourceSet())
                .map(BuiltModule::output)
                .orElse(List.of());
        try {
            return BenchmarkCode.compiledAgainst(today, output, edited, workspace.newFile("-benchmarks"));
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    /** The modules whose sources have changed since a commit, but whose build no benchmark runs. One may be using an installed copy. */
    public List<String> unusedChangedModules(String commit) {
        Set<String> used = Set.copyOf(usedModules(buildWorkTree()));
        return checkout.changedSince(commit).stream()
                .filter(file -> file.startsWith(checkout.folder) && Checkout.isSource(file.toString()))
                .map(file -> checkout.tool.moduleOf(
                        checkout.folder, checkout.folder.relativize(file).toString()))
                .filter(module -> !used.contains(module) && !module.isEmpty())
                .distinct()
                .toList();
    }

    private List<String> usedModules(Build today) {
        return benchmarkCode.keySet().stream()
                .flatMap(module -> Stream.concat(Stream.of(module.folder()), used(module, today)))
                .distinct()
                .sorted()
                .toList();
    }

    /** The folders of the modules whose code is on a module's class path. */
    private Stream<String> used(BuiltModule module, Build build) {
        return module.classPath().stream()
                .filter(entry -> entry.startsWith(build.project()))
                .map(entry -> checkout.tool.moduleOf(
                        build.project(), build.project().relativize(entry).toString()));
    }

    /** A commit's own class path for the module, or for what it is made of. Today's libraries fill in what the benchmarks need beyond that. */
    private List<Path> libraries(BuiltModule module, Build today, Build then) {
        Optional<BuiltModule> same = then.find(module.folder(), module.sourceSet());
        Set<Path> entries = new LinkedHashSet<>();
        same.ifPresent(each -> entries.addAll(each.classPath()));
        used(module, today)
                .forEach(name ->
                        then.find(name, BuiltModule.MAIN).ifPresent(each -> addMissing(entries, each.classPath())));
        if (BenchmarkCode.isBenchmarkOnly(module, today)) {
            same.ifPresent(each -> each.output().forEach(entries::remove));
        }
        addMissing(
                entries,
                module.classPath().stream().filter(entry -> !today.made(entry)).toList());
        return List.copyOf(entries);
    }

    /** Adds those that are not another build or version of something that is there already. */
    private static void addMissing(Set<Path> entries, List<Path> more) {
        List<Path> others =
                more.stream().filter(entry -> !entries.contains(entry)).toList();
        Set<String> classes = entries.stream()
                .filter(entry -> !others.isEmpty())
                .flatMap(entry -> ClassPath.classFiles(entry).stream())
                .collect(Collectors.toSet());
        others.stream()
                .filter(entry -> Collections.disjoint(classes, ClassPath.classFiles(entry)))
                .forEach(entries::add);
    }

    private Planner.Source source(BuiltModule module, List<Path> targets, List<Path> libraries) {
        return new Planner.Source(targets, libraries, Optional.of(checkout.folder.resolve(module.folder())));
    }

    private Build buildWorkTree() {
        if (workTree != null) {
            return workTree;
        }
        List<String> modules = checkout.sources.stream()
                .map(source -> checkout.tool.moduleOf(checkout.folder, source))
                .distinct()
                .sorted()
                .toList();
        try {
            Build built = build(git().commit("HEAD"), new BuildTool.Request(modules, checkout.sources, true));
            for (BuiltModule module : built.modules()) {
                if (!module.output().isEmpty()
                        && (modules.contains(module.folder()) || !(checkout.tool instanceof Maven))
                        && new Planner(settings.without(Options.INCLUDE).without(Options.EXCLUDE))
                                .hasBenchmarks(new Planner.Source(module.output(), module.classPath()))) {
                    benchmarkCode.put(
                            module,
                            BenchmarkCode.isBenchmarkOnly(module, built)
                                    ? module.output()
                                    : List.of(BenchmarkCode.copy(module.output(), workspace.newFile("-benchmarks"))));
                }
            }
            reportUnbuilt(built);
            workTree = built;
            return built;
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The work tree does not build: " + e.getMessage()
                            + "\nMark9 builds a copy that has no ignored files. If the build needs options, give them with --build-arg.",
                    e);
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    /** A benchmark that the build did not compile would otherwise vanish from the gate unseen. */
    private void reportUnbuilt(Build built) {
        Set<String> compiled = BenchmarkCode.sourceFiles(built.modules().stream()
                .flatMap(module -> module.output().stream())
                .toList());
        List<String> unbuilt = checkout.sources.stream()
                .filter(source ->
                        !compiled.contains(Path.of(source).getFileName().toString()))
                .toList();
        String hint = "the build did not compile " + Differences.some(unbuilt)
                + ". If that takes a profile or a property, give it with --build-arg";
        if (benchmarkCode.isEmpty()) {
            throw checkout.noBenchmarks(unbuilt.isEmpty() ? "no compiled class has a method with @Benchmark" : hint);
        } else if (!unbuilt.isEmpty()) {
            console.say(Labels.visible("Some benchmarks are left out, because " + hint + "."));
        }
    }

    private Build build(String commit, BuildTool.Request request) {
        try {
            return builder.build(commit, request);
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    private static BadInput cannotWork(IOException cause) {
        return BadInput.io(
                "Cannot copy the project to " + CacheFolder.path() + ", which XDG_CACHE_HOME can move"
                        + (cause instanceof java.nio.file.FileSystemException system ? "; at " + system.getFile() : ""),
                cause);
    }

    @Override
    public void close() {
        try (workspace) {
            builder.close();
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }
}
