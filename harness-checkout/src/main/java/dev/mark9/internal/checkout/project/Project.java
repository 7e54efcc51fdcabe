package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.measure.impact.DataChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's benchmarks. Its work tree gives them, and any of its commits can give the code that they measure. */
public final class Project {
    private final Checkout checkout;
    private final Builds builds;
    private final Settings settings;
    private final Releases releases;
    private final Map<Path, Optional<String>> released = new HashMap<>();
    /** The modules that the work tree's build is asked for. */
    private final Set<String> requested = new TreeSet<>();

    private final Map<BuiltModule, List<Path>> benchmarkCode = new LinkedHashMap<>();
    private final Map<String, Set<Path>> dataSince = new HashMap<>();
    private @Nullable Build workTree;

    /** What stands for the work tree on the new side; null while no commit has needed data files of its own. */
    private @Nullable Path mirror;

    public Project(Builds builds, Settings settings) {
        this.builds = builds;
        this.settings = settings;
        checkout = builds.checkout;
        releases = new Releases(checkout);
    }

    /**
     * Each module's benchmarks on the work tree's build.
     *
     * @throws BadInput if that does not build, or has none
     */
    public List<Planner.Source> sources() {
        Build today = buildWorkTree();
        Path root = Objects.requireNonNullElse(mirror, checkout.git.root());
        return benchmarkCode.entrySet().stream()
                .map(each -> source(
                        each.getKey(),
                        each.getValue(),
                        onCheckout(each.getKey().classPath(), today, name -> name),
                        today,
                        each.getKey(),
                        root))
                .toList();
    }

    /**
     * The same benchmarks, in the same order, on a commit's build.
     *
     * @throws BuildFailed if that does not build
     */
    public List<Planner.Source> sources(String commit) {
        Build today = buildWorkTree();
        BaseSide base = builds.ofCommit(commit, today, usedModules(today));
        List<Planner.Source> all = new ArrayList<>();
        try {
            Path root = filesOf(commit, today, base.then);
            for (Map.Entry<BuiltModule, List<Path>> each : benchmarkCode.entrySet()) {
                BuiltModule module = each.getKey();
                List<Path> libraries = onCheckout(
                        base.libraries(
                                module, each.getValue(), used(module, today).toList()),
                        base.then,
                        base.earlierFolder);
                all.add(source(
                        module,
                        base.benchmarks(module, each.getValue(), libraries),
                        libraries,
                        base.then,
                        base.earlier(module).orElse(module),
                        root));
            }
        } catch (IOException e) {
            throw Builds.cannotWork(e);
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
            builds.notices.add("Several modules have benchmarks, so this choice of a jmh block is not used: "
                    + String.join(" ", options) + ".");
            return given;
        }
        builds.notices.add(
                "The build's jmh block chooses " + String.join(" ", options) + ", unless an option replaces that.");
        return given.overriddenBy(Settings.parse(options).overriddenBy(given));
    }

    /** The benchmarks of the work tree, for a command that compares nothing. */
    public Plan plan() {
        Plan plan = new Planner(withChoiceOfBuild(settings)).run(sources());
        return plan.limitedBy(Coverage.of(List.copyOf(builds.notices)));
    }

    /** What limits a comparison with a commit, once the sources of both sides have been asked for. */
    public Coverage coverage(String commit) {
        return builds.coverage(commit, usedModules(buildWorkTree()));
    }

    /** The data files in which some commits differ from the work tree, once their sources have been asked for. */
    public DataChange dataOf(String... commits) {
        return new DataChange(
                checkout.git.root(),
                Stream.of(commits)
                        .flatMap(commit -> dataSince.getOrDefault(commit, Set.of()).stream())
                        .collect(Collectors.toSet()));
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
                .flatMap(entry -> builds.maker(entry, build).or(() -> releaseOf(entry, build)).stream());
    }

    /** A likeness of the work tree in which the data files are those of a commit; what the new side has if none differs. */
    private Path filesOf(String commit, Build today, Build then) throws IOException {
        DataFiles data = DataFiles.since(commit, checkout, today);
        Set<String> edited = checkout.editedSince(commit);
        if (checkout.sources.stream()
                .anyMatch(
                        source -> edited.contains(Path.of(source).getFileName().toString()))) {
            // A new file may be the input of an edited benchmark, which the base runs too.
            data = data.only(name -> Files.exists(then.root().resolve(name)));
        }
        dataSince.put(commit, data.changed());
        if (data.changed().isEmpty()) {
            return Objects.requireNonNullElse(mirror, checkout.git.root());
        }
        // The new side gets one too, so that both meet paths of the same kind and length.
        mirror = mirror != null ? mirror : data.mirror(builds.newSide());
        Path own = data.mirror(builds.newSide());
        data.restore(then, own);
        return own;
    }

    /**
     * One module's benchmarks on one build.
     *
     * @param own the module as that build has it
     * @param root what stands for the work tree on this side
     */
    private Planner.Source source(
            BuiltModule module, List<Path> targets, List<Path> libraries, Build build, BuiltModule own, Path root) {
        Path directory =
                settings.find(Options.DIRECTORY).map(Project::real).orElse(checkout.folder.resolve(module.folder()));
        return new Planner.Source(
                targets,
                libraries,
                Optional.of(
                        directory.startsWith(checkout.git.root())
                                ? root.resolve(checkout.git.root().relativize(directory))
                                : directory),
                own.jvmArgs(),
                Optional.of(build.project().resolve(own.folder())));
    }

    private static Path real(Path directory) {
        try {
            return directory.toRealPath();
        } catch (IOException e) {
            throw new BadInput("The --directory " + directory + " does not exist.", e);
        }
    }

    private Build buildWorkTree() {
        if (workTree != null) {
            return workTree;
        }
        try {
            requested.addAll(checkout.benchmarkModules());
            Build built = builds.ofWorkTree(requested);
            List<String> pinned = withBenchmarks(built).stream()
                    .flatMap(module -> module.classPath().stream())
                    .flatMap(entry -> releaseOf(entry, built).stream())
                    .distinct()
                    .toList();
            Build whole = requested.addAll(pinned) ? builds.ofWorkTree(requested) : built;
            if (!pinned.isEmpty()) {
                builds.notices.add(
                        "The benchmarks depend on a published release of this project. Each side runs its own build in place of that.");
            }
            for (BuiltModule module : withBenchmarks(whole)) {
                benchmarkCode.put(
                        module,
                        !module.isMain()
                                ? module.output()
                                : List.of(
                                        BenchmarkCode.copy(module.output(), builds.workspace.newFile("-benchmarks"))));
            }
            reportUnbuilt(whole);
            workTree = whole;
            return whole;
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
    }

    private List<BuiltModule> withBenchmarks(Build built) {
        Planner any = new Planner(settings.without(Options.INCLUDE).without(Options.EXCLUDE));
        Set<String> wanted = checkout.sources.stream()
                .map(source -> checkout.tool.moduleOf(checkout.folder, source))
                .collect(Collectors.toSet());
        return built.modules().stream()
                .filter(module -> !module.output().isEmpty()
                        && (wanted.contains(module.folder()) || !(checkout.tool instanceof Maven)))
                .filter(module -> checkout.main
                        .map(type -> module.output().stream()
                                .anyMatch(output ->
                                        ClassPath.classFiles(output).contains(type.replace('.', '/') + ".class")))
                        .orElseGet(() -> any.hasBenchmarks(new Planner.Source(module.output(), module.classPath()))))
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
            builds.notices.add("Some benchmarks are left out, because " + hint + ".");
        }
    }
}
