package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds copies of a checkout's commits and of its work tree, or finds them in the cache. */
final class CommitBuilder implements AutoCloseable {
    private final Checkout checkout;
    private final Console console;
    private final BuildCache cache;
    private final List<String> variables;
    private final Optional<Instant> deadline;
    private volatile @Nullable BuildRunner runner;

    CommitBuilder(Checkout checkout, Optional<Duration> timeLimit, Console console) throws IOException {
        deadline = timeLimit.map(Instant.now()::plus);
        this.checkout = checkout;
        this.console = console;
        variables = checkout.variablesOfBuild(System.getenv());
        cache = new BuildCache(CacheFolder.entry("builds"));
    }

    /**
     * The build of a commit, which may be a snapshot of the work tree. A tree is built once, whatever its commit is called.
     *
     * @throws BuildFailed if it does not build
     */
    Build build(String commit, BuildTool.Request request) throws IOException {
        String kind = kind(request);
        Map<String, String> tree = checkout.git.tree(commit);
        String key = kind
                + CacheFolder.nameFor(List.of(
                        request.ofWorkTree() && checkout.hasChangedSubmodule()
                                ? UUID.randomUUID().toString()
                                : tree.toString()));
        Optional<Path> cached = cache.find(key, folder -> in(folder).serves(request));
        if (cached.isPresent()) {
            return in(cached.get()).build();
        }
        // The head of a pull request is always what the build tool itself has made.
        boolean edited = !(request.ofWorkTree() && commit.equals(checkout.git.commit("HEAD")))
                && !checkout.hasChangedSubmodule();
        Optional<CachedBuild> near = !edited
                ? Optional.empty()
                : cache.find(
                                kind,
                                folder -> in(folder)
                                                .editsUntil(tree)
                                                .filter(names ->
                                                        names.stream().allMatch(name -> name.endsWith(".java")))
                                                .isPresent()
                                        && in(folder).serves(request))
                        .map(this::in);
        Path made = cache.make(
                key,
                folder -> {
                    if (near.isEmpty() || !recompile(near.get(), commit, tree, request, in(folder))) {
                        make(commit, tree, request, in(folder));
                    }
                    in(folder).keepPrivate();
                },
                () -> Optional.ofNullable(runner).ifPresent(BuildRunner::cancel));
        return in(made).build();
    }

    private CachedBuild in(Path folder) {
        return new CachedBuild(folder, checkout.git.root().relativize(checkout.folder));
    }

    /**
     * Libraries that a module's own build lacks. They are downloaded by that build's tool, once for this machine.
     *
     * @throws BuildFailed if that does not work
     */
    List<Path> fetch(List<String> coordinates, String module, Build build, Path scratch) throws IOException {
        Path list = CacheFolder.entry("libraries-" + CacheFolder.nameFor(coordinates) + ".txt");
        List<Path> known = Files.exists(list)
                ? Files.readAllLines(list).stream().map(Path::of).toList()
                : List.of();
        if (!known.isEmpty() && known.stream().allMatch(Files::exists)) {
            return known;
        }
        console.say("Fetching " + String.join(" and ", coordinates) + ".");
        List<Path> jars = checkout.tool.fetch(
                coordinates,
                module,
                build.project(),
                Files.createDirectories(scratch),
                new BuildRunner(build.project(), scratch.resolve("build.log"), deadline, console));
        AtomicFile.write(
                list, out -> out.write(jars.stream().map(jar -> jar + "\n").collect(Collectors.joining())));
        return jars;
    }

    /** All that a build depends on, but for its files and the modules that are wanted. */
    private String kind(BuildTool.Request request) {
        List<String> key = new ArrayList<>(List.of(
                checkout.git.root().relativize(checkout.folder).toString(),
                checkout.tool.toString(),
                request.sources() + " " + (request.ofTests() ? NotedTests.FILE : false),
                Stream.of("JAVA_HOME", "MAVEN_ARGS", "MAVEN_OPTS", "GRADLE_OPTS")
                        .map(System::getenv)
                        .toList()
                        .toString(),
                Runtime.version().toString()));
        key.addAll(checkout.git.fetchedContent());
        key.addAll(variables);
        return CacheFolder.nameFor(key);
    }

    /** Makes a build from a nearly equal one, and says whether that could be done. */
    private boolean recompile(
            CachedBuild near, String commit, Map<String, String> tree, BuildTool.Request request, CachedBuild target)
            throws IOException {
        Path files = request.ofWorkTree() ? checkout.git.root() : target.root();
        if (!request.ofWorkTree()) {
            Copies.ofCommit(checkout.git, commit, files);
        }
        Map<Path, byte[]> sources = new TreeMap<>();
        for (String name : near.editsUntil(tree).orElseThrow()) {
            sources.put(Path.of(name), Files.readAllBytes(files.resolve(name)));
        }
        Workspace.delete(target.root());
        boolean current = !request.ofWorkTree() || checkout.snapshot().equals(commit);
        Optional<Recompilation> recompiled = Recompilation.of(near.build(), sources, checkout.tool);
        if (recompiled.isEmpty()) {
            return false;
        }
        try {
            Copies.linked(near.root(), target.root());
        } catch (IOException | UnsupportedOperationException e) {
            Workspace.delete(target.root());
            return false; // the file system has no hard links
        }
        recompiled.get().applyTo(target.root());
        Path modules = target.project().resolve(BuiltModule.FILE);
        String moved = Files.readString(modules)
                .replace(near.root().toString(), target.root().toString());
        Files.delete(modules);
        Files.writeString(modules, moved);
        if (current) {
            target.noteTree(tree);
            target.seal(near.requested());
        }
        return true;
    }

    private void make(String commit, Map<String, String> tree, BuildTool.Request request, CachedBuild target)
            throws IOException {
        console.say("Building " + (request.ofWorkTree() ? "the work tree" : Labels.commit(commit)) + ".");
        BuildRunner own = new BuildRunner(target.project(), target.log(), deadline, console);
        runner = own;
        if (request.ofWorkTree()) {
            Copies.ofWorkTree(checkout.git, target.root(), checkout::isResidue);
        } else {
            Copies.ofCommit(checkout.git, commit, target.root());
        }
        // A file that was saved meanwhile makes it a build of no known tree, which serves this command alone.
        boolean current = !request.ofWorkTree() || checkout.snapshot().equals(commit);
        FileTime start = FileTime.from(Instant.now());
        NotedTests.Run build = () -> checkout.tool.build(target.project(), request, own);
        Files.createDirectories(target.project());
        if (request.ofTests()) {
            NotedTests.take(target.project(), own, build);
        } else {
            build.run();
        }
        Build built = target.build();
        built.modules().stream()
                .flatMap(module -> module.output().stream())
                .filter(output -> !built.made(output))
                .findFirst()
                .ifPresent(output -> {
                    throw new BadInput(
                            "The build writes its classes to " + output
                                    + ", outside the project, so both sides would run the same ones. Move them inside it, with --build-arg if a property can.");
                });
        if (current) {
            target.seal(request.modules());
        }
        if (current && !target.hasGeneratedSources(start)) {
            target.noteTree(tree);
        }
    }

    @Override
    public void close() throws IOException {
        cache.close();
    }
}
