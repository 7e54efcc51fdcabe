package dev.mark9.internal.project;

import dev.mark9.internal.data.Coverage;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.plan.Differences;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project in a git checkout, whose work tree gives the benchmarks and any of whose commits can give the code that they measure. */
public final class Project implements AutoCloseable {
    private final Checkout checkout;
    private final CommitBuilder builder;
    private final Settings settings;
    private final Releases releases;
    private final Map<Path, Optional<String>> released = new HashMap<>();
    /** The modules that the work tree's build is asked for. */
    private final Set<String> requested = new TreeSet<>();

    private final Set<String> notices = new LinkedHashSet<>();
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

        try {
            checkout = new Checkout(from, callingTool, settings);
            builder = new CommitBuilder(checkout, settings.find(Options.TIME_LIMIT), console);
        } catch (IOException e) {
            throw cannotWork(e);
        }
        releases = new Releases(checkout);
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
        Build today = buildWorkTree();
        return benchmarkCode.entrySet().stream()
                .map(each -> source(
                        each.getKey(),
                        each.getValue(),
                        onCheckout(each.getKey().classPath(), today, name -> name),
                        today,
                        each.getKey()))
                .toList();
    }

    /**
     * The same benchmarks, in the same order, on a commit's build.
     *
     * @throws BuildFailed if that does not build
     */
    public List<Planner.Source> sources(String commit) {
        Build today = buildWorkTree();
        Map<String, String> moved = checkout.movedSince(commit);
        UnaryOperator<String> earlier = module -> moved.getOrDefault(module, module);
        List<String> sources = checkout.sources.stream()
                .map(source -> {
                    Path module = Path.of(checkout.tool.moduleOf(checkout.folder, source));
                    return Path.of(earlier.apply(module.toString()))
                            .resolve(module.relativize(Path.of(source)))
                            .toString();
                })
                .toList();
        Build then = build(
                commit,
                new BuildTool.Request(usedModules(today).stream().map(earlier).toList(), sources, false));
        Set<String> edited = checkout.editedSince(commit);
        BaseSide base = new BaseSide(today, then, earlier, edited, workspace, notices::add);
        List<Planner.Source> all = new ArrayList<>();
        try {
            for (Map.Entry<BuiltModule, List<Path>> each : benchmarkCode.entrySet()) {
                BuiltModule module = each.getKey();
                List<Path> libraries = onCheckout(
                        base.libraries(
                                module, each.getValue(), used(module, today).toList()),
                        then,
                        earlier);
                all.add(source(
                        module,
                        base.benchmarks(module, each.getValue(), libraries),
                        libraries,
                        then,
                        base.earlier(module).orElse(module)));
            }
        } catch (IOException e) {
            throw cannotWork(e);
        }
        return all;
    }

    /** A class path with each published release of one of the project's modules replaced by a build's own. */
    private List<Path> onCheckout(List<Path> classPath, Build build, UnaryOperator<String> folders) {
        return classPath.stream()
                .flatMap(entry -> releaseOf(entry, build)
                        .flatMap(module -> build.find(folders.apply(module), BuiltModule.MAIN))
                        .filter(module -> !module.output().isEmpty())
                        .map(module -> module.classPath().stream())
                        .orElseGet(() -> Stream.of(entry)))
                .distinct()
                .toList();
    }

    private Optional<String> releaseOf(Path entry, Build build) {
        return build.made(entry) ? Optional.empty() : released.computeIfAbsent(entry, releases::moduleOf);
    }

    /** These settings, and where they are silent, the build's choice of benchmarks and parameters. */
    public Settings withChoiceOfBuild(Settings given) {
        buildWorkTree();
        List<String> options = benchmarkCode.keySet().stream()
                .flatMap(module -> module.options().stream())
                .toList();
        if (options.isEmpty()) {
            return given;
        } else if (benchmarkCode.size() > 1) {
            notices.add("Several modules have benchmarks, so this choice of a jmh block is not used: "
                    + String.join(" ", options) + ".");
            return given;
        }
        notices.add("The build's jmh block chooses " + String.join(" ", options) + ", unless an option replaces that.");
        return given.overriddenBy(Settings.parse(options).overriddenBy(given));
    }

    /** What limits a comparison with a commit, once the sources of both sides have been asked for. */
    public Coverage coverage(String commit) {
        Set<String> used = Set.copyOf(usedModules(buildWorkTree()));
        // One of these may be used in an installed copy.
        List<String> unused = checkout.changedSince(commit).stream()
                .filter(file ->
                        file.startsWith(checkout.folder) && Checkout.isSource(file.toString()) && Files.exists(file))
                .map(checkout::moduleOf)
                .filter(module -> !used.contains(module) && !(checkout.tool instanceof CustomBuild))
                .map(module -> module.isEmpty() ? "at the root" : module)
                .distinct()
                .toList();
        if (!unused.isEmpty()) {
            notices.add("No benchmark runs the build of the module " + Differences.some(unused)
                    + ", so the changes there are not judged.");
        }
        return new Coverage(List.of(), List.copyOf(notices), unused, checkout.hasBenchmarks(commit));
    }

    /** A checksum of the changes that are not committed. */
    public String uncommitted() {
        try {
            return checkout.changesSince(git().commit("HEAD"));
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    private List<String> usedModules(Build today) {
        return Stream.concat(
                        requested.stream(),
                        benchmarkCode.keySet().stream()
                                .flatMap(module -> Stream.concat(Stream.of(module.folder()), used(module, today))))
                .distinct()
                .sorted()
                .toList();
    }

    /** The folders of the modules whose code is on a module's class path. */
    private Stream<String> used(BuiltModule module, Build build) {
        return module.classPath().stream()
                .flatMap(entry -> entry.startsWith(build.project())
                        ? Stream.of(checkout.tool.moduleOf(
                                build.project(),
                                build.project().relativize(entry).toString()))
                        : releaseOf(entry, build).stream());
    }

    /** The last argument is the module as that build has it. */
    private Planner.Source source(
            BuiltModule module, List<Path> targets, List<Path> libraries, Build build, BuiltModule own) {
        return new Planner.Source(
                targets,
                libraries,
                Optional.of(checkout.folder.resolve(module.folder())),
                own.jvmArgs(),
                Optional.of(build.project().resolve(own.folder())));
    }

    private Build buildWorkTree() {
        if (workTree != null) {
            return workTree;
        }
        try {
            requested.addAll(checkout.benchmarkModules());
            Build built = buildRequested();
            List<String> pinned = withBenchmarks(built).stream()
                    .flatMap(module -> module.classPath().stream())
                    .flatMap(entry -> releaseOf(entry, built).stream())
                    .distinct()
                    .toList();
            Build whole = requested.addAll(pinned) ? buildRequested() : built;
            if (!pinned.isEmpty()) {
                notices.add(
                        "The benchmarks depend on a published release of this project. Each side runs its own build in place of that.");
            }
            for (BuiltModule module : withBenchmarks(whole)) {
                benchmarkCode.put(
                        module,
                        BenchmarkCode.isBenchmarkOnly(module, whole)
                                        || (!pinned.isEmpty() && !pinned.contains(module.folder()))
                                ? module.output()
                                : List.of(BenchmarkCode.copy(module.output(), workspace.newFile("-benchmarks"))));
            }
            reportUnbuilt(whole);
            workTree = whole;
            return whole;
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The work tree does not build: " + e.getMessage()
                            + "\nMark9 builds a copy that has no ignored files. If the build needs options, give them with --build-arg."
                            + (checkout.hasBothBuilds()
                                    ? " The project has both a Maven and a Gradle build, and --build-tool chooses between them."
                                    : ""),
                    e);
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    private Build buildRequested() {
        return build(git().commit("HEAD"), new BuildTool.Request(List.copyOf(requested), checkout.sources, true));
    }

    private List<BuiltModule> withBenchmarks(Build built) {
        Planner any = new Planner(settings.without(Options.INCLUDE).without(Options.EXCLUDE));
        Set<String> wanted = checkout.sources.stream()
                .map(source -> checkout.tool.moduleOf(checkout.folder, source))
                .collect(Collectors.toSet());
        return built.modules().stream()
                .filter(module -> !module.output().isEmpty()
                        && (wanted.contains(module.folder()) || !(checkout.tool instanceof Maven)))
                .filter(module -> any.hasBenchmarks(new Planner.Source(module.output(), module.classPath())))
                .toList();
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
            notices.add("Some benchmarks are left out, because " + hint + ".");
        }
    }

    private Build build(String commit, BuildTool.Request request) {
        try {
            Build built = builder.build(commit, request);
            notices.addAll(built.notices());
            return built;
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
