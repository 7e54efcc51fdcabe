package dev.mark9.internal.checkout.project;

import dev.mark9.internal.output.store.CacheFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder of the {@link BuildCache}: a built copy of a checkout, and what is known of how it was made.
 *
 * @param inside the project's folder, relative to the checkout's
 */
record CachedBuild(Path folder, Path inside) {
    /** Lists every class path entry that was there when the build ended, after its state then. */
    private static final String ENTRIES = "entries";

    private static final String REQUESTED = "requested";

    /** Lists the files that it was built from. A build that wrote sources of its own has none, since a compiler alone could not repeat it. */
    private static final String TREE = "tree";

    Path root() {
        return folder.resolve("checkout");
    }

    Path project() {
        return root().resolve(inside);
    }

    Build build() throws IOException {
        return Build.in(root(), project());
    }

    /** The list of modules and the log can hold what the build has read from the environment. */
    void keepPrivate() throws IOException {
        for (Path file : List.of(project().resolve(BuiltModule.FILE), log())) {
            if (Files.exists(file)) {
                CacheFolder.keepPrivate(file);
            }
        }
    }

    Path log() {
        return folder.resolve("build.log");
    }

    /** Lets later commands use it, for these modules. */
    void seal(List<String> requested) throws IOException {
        Files.write(folder.resolve(REQUESTED), requested);
        Files.write(
                folder.resolve(ENTRIES),
                build().modules().stream()
                        .flatMap(module -> module.classPath().stream())
                        .distinct()
                        .map(entry -> state(entry) + "\t" + entry)
                        .toList());
    }

    List<String> requested() throws IOException {
        return Files.readAllLines(folder.resolve(REQUESTED));
    }

    void noteTree(Map<String, String> tree) throws IOException {
        Files.writeString(
                folder.resolve(TREE),
                tree.entrySet().stream()
                        .map(file -> file.getValue() + "\t" + file.getKey() + "\0")
                        .collect(Collectors.joining()));
    }

    /** The files whose content differs in a tree that has the same files; empty if that has others, or this one's are not known. */
    Optional<List<String>> editsUntil(Map<String, String> tree) {
        try {
            Map<String, String> own = Stream.of(
                            Files.readString(folder.resolve(TREE)).split("\0", 0))
                    .map(entry -> entry.split("\t", 2))
                    .collect(Collectors.toMap(entry -> entry[1], entry -> entry[0]));
            return Optional.of(tree.keySet().stream()
                            .filter(name -> !Objects.equals(tree.get(name), own.get(name)))
                            .toList())
                    .filter(edits -> own.keySet().equals(tree.keySet()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Whether the build has written a Java source since then. Mark9 does not run those that JMH generates. */
    boolean hasGeneratedSources(FileTime since) throws IOException {
        try (Stream<Path> files = Files.find(
                root(),
                Integer.MAX_VALUE,
                (file, seen) -> file.toString().endsWith(".java")
                        && seen.lastModifiedTime().compareTo(since) > 0)) {
            return files.anyMatch(file ->
                    !root().relativize(file).toString().matches(".*(jmh_generated|_jmh|\\.gradle|module-info).*"));
        }
    }

    /**
     * Whether it has all that a request wants. It is of no use once it has lost a class, or once a library that it was compiled against
     * has changed, as a snapshot does.
     */
    boolean serves(BuildTool.Request request) {
        try {
            Build build = build();
            List<String> requested = requested();
            return request.modules().stream()
                            .allMatch(module -> requested.contains(module)
                                    || build.find(module, BuiltModule.MAIN).isPresent())
                    && Files.readAllLines(folder.resolve(ENTRIES)).stream()
                            .map(line -> line.split("\t", 2))
                            .allMatch(fields -> fields.length == 2 && fields[0].equals(state(Path.of(fields[1]))));
        } catch (IOException e) {
            return false;
        }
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
}
