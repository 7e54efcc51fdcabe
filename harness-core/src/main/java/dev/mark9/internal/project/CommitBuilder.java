package dev.mark9.internal.project;

import dev.mark9.internal.data.Labels;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.store.AtomicFile;
import dev.mark9.internal.store.CacheFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds copies of a checkout's commits and of its work tree, or finds them in the cache. */
final class CommitBuilder implements AutoCloseable {
    private static final String COPY = "checkout";
    /** The file that lists every class path entry that was there when the build ended, after its state then. */
    private static final String ENTRIES = "mark9-entries.txt";

    private final Checkout checkout;
    private final Console console;
    private final BuildCache cache;
    private final Optional<Instant> deadline;
    /** The project's folder within a folder of the cache. */
    private final Path inside;

    private volatile @Nullable BuildRunner runner;

    CommitBuilder(Checkout checkout, Optional<Duration> timeLimit, Console console) throws IOException {
        deadline = timeLimit.map(Instant.now()::plus);
        this.checkout = checkout;
        this.console = console;
        cache = new BuildCache(CacheFolder.path().resolve("builds"));
        inside = Path.of(COPY).resolve(checkout.git.root().relativize(checkout.folder));
    }

    /**
     * The build of a commit, or of the work tree if the request is for that.
     *
     * @throws BuildFailed if it does not build
     */
    Build build(String commit, BuildTool.Request request) throws IOException {
        String key = key(commit, request);
        Optional<Path> cached = cache.find(key, entry -> isSound(entry.resolve(inside)));
        if (cached.isPresent()) {
            return buildIn(cached.get());
        }
        console.say("Building " + (request.ofWorkTree() ? "the work tree" : Labels.commit(commit)) + ".");
        Path made = cache.make(
                key,
                entry -> make(commit, request, entry),
                () -> Optional.ofNullable(runner).ifPresent(BuildRunner::cancel));
        return buildIn(made);
    }

    /**
     * Libraries that a module's own build lacks. They are downloaded by that build's tool, once for this machine.
     *
     * @throws BuildFailed if that does not work
     */
    List<Path> fetch(List<String> coordinates, String module, Build build, Path scratch) throws IOException {
        Path list = CacheFolder.path().resolve("libraries-" + CacheFolder.nameFor(coordinates) + ".txt");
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

    private Build buildIn(Path entry) throws IOException {
        return Build.in(entry.resolve(COPY), entry.resolve(inside));
    }

    private String key(String commit, BuildTool.Request request) throws IOException {
        List<String> key = new ArrayList<>(List.of(
                commit,
                inside.toString(),
                checkout.tool.toString(),
                request.toString(),
                Stream.of("JAVA_HOME", "MAVEN_ARGS", "MAVEN_OPTS", "GRADLE_OPTS")
                        .map(System::getenv)
                        .toList()
                        .toString(),
                Runtime.version().toString()));
        key.addAll(checkout.git.fetchedContent());
        if (request.ofWorkTree()) {
            key.add(checkout.changesSince(commit));
        }
        return CacheFolder.nameFor(key);
    }

    private void make(String commit, BuildTool.Request request, Path entry) throws IOException {
        Path project = entry.resolve(inside);
        BuildRunner own = new BuildRunner(project, entry.resolve("build.log"), deadline, console);
        runner = own;
        if (request.ofWorkTree()) {
            Copies.ofWorkTree(checkout.git, entry.resolve(COPY), checkout::isResidue);
        } else {
            Copies.ofCommit(checkout.git, commit, entry.resolve(COPY));
        }
        checkout.tool.build(Files.createDirectories(project), request, own);
        Build built = buildIn(entry);
        built.modules().stream()
                .flatMap(module -> module.output().stream())
                .filter(output -> !built.made(output))
                .findFirst()
                .ifPresent(output -> {
                    throw new BadInput(
                            "The build writes its classes to " + output
                                    + ", outside the project, so both sides would run the same ones. Move them inside it, with --build-arg if a property can.");
                });
        Files.write(
                project.resolve(ENTRIES),
                built.modules().stream()
                        .flatMap(module -> module.classPath().stream())
                        .distinct()
                        .map(entryOfPath -> state(entryOfPath) + "\t" + entryOfPath)
                        .toList());
    }

    /** The names, sizes and times of the files in a jar or a folder, as a checksum. */
    private static String state(Path entry) {
        try (Stream<Path> files = Files.walk(entry)) {
            return CacheFolder.nameFor(files.sorted()
                    .map(Path::toFile)
                    .filter(File::isFile)
                    .map(file -> file + " " + file.length() + " " + file.lastModified())
                    .toList());
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }

    /** A build is of no use once it has lost a class, or once a library that it was compiled against has changed, as a snapshot does. */
    private static boolean isSound(Path project) {
        try {
            return Files.readAllLines(project.resolve(ENTRIES)).stream()
                    .map(line -> line.split("\t", 2))
                    .allMatch(fields -> fields.length == 2 && fields[0].equals(state(Path.of(fields[1]))));
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        cache.close();
    }
}
