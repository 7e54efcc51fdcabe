package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project in a git checkout, and the builds of its work tree and of its commits. */
public final class Builds implements AutoCloseable {
    final Checkout checkout;
    final CommitBuilder builder;
    final Workspace workspace;
    private final String snapshot;
    private final Path sides;
    private int sidesMade;

    /** What limits a verdict, as far as building has shown. */
    final Set<String> notices = new LinkedHashSet<>();

    /**
     * Finds the project and the sources of its benchmarks, or of its tests, and builds nothing yet.
     *
     * @param from any folder of it; if there are such sources below that, only they are used
     * @param callingTool the command that starts the Maven or Gradle whose plugin is calling; empty on the command line
     * @param workspace holds the snapshots of the work tree, so builds that share it know each other's
     * @throws BadInput if there is no such project, or it has none
     */
    public Builds(Path from, String callingTool, Settings settings, Console console, Workspace workspace) {
        this.workspace = workspace;
        sides = workspace.newFile("-sides");
        try {
            checkout = new Checkout(from, callingTool, settings, workspace.folder("objects"));
            builder = new CommitBuilder(checkout, settings.find(Options.TIME_LIMIT), console);
        } catch (IOException e) {
            throw cannotWork(e);
        }
        snapshot = checkout.snapshot();
    }

    public Git git() {
        return checkout.git;
    }

    /** The files of the work tree that are not as a commit has them. */
    public Set<Path> changedSince(String commit) {
        return checkout.changedSince(commit);
    }

    /** The folders that hold the checkout's files. */
    public Set<Path> folders() {
        return git().files().stream()
                .map(git().root()::resolve)
                .filter(file -> !checkout.isResidue(file))
                .flatMap(file -> Stream.iterate(
                        file.getParent(), folder -> folder != null && folder.startsWith(git().root()), Path::getParent))
                .collect(Collectors.toSet());
    }

    /** The sources and the tracked files in which the work tree differs from a commit. Any other file may be a log that is being written. */
    public List<String> editsSince(String commit) {
        Set<String> tracked = git().tree("HEAD").keySet();
        return git().differing(commit, snapshot).stream()
                .filter(name -> Checkout.isSource(name) || tracked.contains(name) || ("/" + name).contains("/src/"))
                .toList();
    }

    /** The work tree as a commit, which is {@code HEAD} if nothing is uncommitted. */
    public String snapshot() {
        return snapshot;
    }

    /** A folder for one side's files, which does not exist yet. All have names of the same length. */
    Path newSide() {
        return sides.resolve(String.format(Locale.ROOT, "%03d", sidesMade++));
    }

    /**
     * The build of the work tree.
     *
     * @throws BadInput if it does not build
     */
    Build ofWorkTree(Collection<String> modules) {
        try {
            return of(snapshot, new BuildTool.Request(List.copyOf(modules), checkout.sources, true, checkout.ofTests));
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The work tree does not build: " + e.getMessage()
                            + (String.valueOf(e.getMessage()).contains("\n") ? hints(e) : ""),
                    e);
        }
    }

    /** What may help a build tool that has failed. */
    private String hints(BuildFailed failure) {
        return failure.remedy()
                + "\nMark9 builds a copy that has no ignored files. If the build needs options, give them with --build-arg."
                + (checkout.hasBothBuilds()
                        ? " The project has both a Maven and a Gradle build, and --build-tool chooses between them."
                        : "");
    }

    /**
     * What a commit has to offer to today's benchmarks or tests.
     *
     * @param modules those to build, by the folders that they have today
     * @throws BuildFailed if it does not build
     */
    BaseSide ofCommit(String commit, Build today, List<String> modules) {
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
        Build then = of(
                commit,
                new BuildTool.Request(modules.stream().map(earlier).toList(), sources, false, checkout.ofTests));
        return new BaseSide(today, then, earlier, this::maker, checkout.editedSince(commit), workspace, notices::add);
    }

    private Build of(String commit, BuildTool.Request request) {
        try {
            Build built = builder.build(commit, request);
            notices.addAll(built.notices());
            return built;
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }

    /** The folder of the module that has made a class path entry; empty if the build has not made it. */
    Optional<String> maker(Path entry, Build build) {
        return entry.startsWith(build.project())
                ? Optional.of(checkout.tool.moduleOf(
                        build.project(), build.project().relativize(entry).toString()))
                : Optional.empty();
    }

    /** What limits a comparison with a commit, in which only these modules are run. */
    Coverage coverage(String commit, Collection<String> used) {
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
            notices.add("No " + (checkout.ofTests ? "test" : "benchmark") + " runs the build of the module "
                    + Differences.some(unused) + ", so the changes there are not judged.");
        }
        return new Coverage(List.of(), List.copyOf(notices), unused, checkout.hasCases(commit));
    }

    static BadInput cannotWork(IOException cause) {
        return BadInput.io(
                "Cannot copy the project to " + CacheFolder.path() + ", which XDG_CACHE_HOME can move"
                        + (cause instanceof java.nio.file.FileSystemException system ? "; at " + system.getFile() : ""),
                cause);
    }

    @Override
    public void close() {
        try {
            builder.close();
        } catch (IOException e) {
            throw cannotWork(e);
        }
    }
}
