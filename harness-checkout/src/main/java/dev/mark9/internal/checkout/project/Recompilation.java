package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassFile;
import dev.mark9.internal.define.discovery.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a build would have after edits inside some Java classes, found without its build tool. That is safe under three
 * conditions. The compiler here must give the build's own bytes from the files as they were, which shows that no option, processor or
 * later step is missing. The edits must leave alone all that other classes are compiled against, constants included. And the build must
 * hold no other form of those classes.
 */
final class Recompilation {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;");

    /** An annotation may leave no trace in a class, and still tell a processor to write a file. */
    private static final Pattern ANNOTATION = Pattern.compile("(?m)^\\s*@(?!Override|SuppressWarnings).*");

    private final Build build;
    private final Map<Path, byte[]> sources;

    /** What to take out of each folder or jar, and what to put in. */
    private final Map<Path, Set<String>> removed = new HashMap<>();

    private final Map<Path, Map<String, byte[]>> added = new HashMap<>();

    private Recompilation(Build build, Map<Path, byte[]> sources) {
        this.build = build;
        this.sources = sources;
    }

    /**
     * Compiles, or is empty if only the build tool can.
     *
     * @param sources the edited files, by their names within the checkout
     * @throws BuildFailed if one has a syntax error
     */
    static Optional<Recompilation> of(Build build, Map<Path, byte[]> sources, BuildTool tool) throws IOException {
        Recompilation made = new Recompilation(build, sources);
        Map<Path, Map<Path, byte[]>> byOutput = new HashMap<>();
        for (Path name : sources.keySet()) {
            Path file = build.root().resolve(name);
            byte[] earlier = Files.readAllBytes(file);
            List<Path> outputs = !file.startsWith(build.project())
                    ? List.of()
                    : build.modules().stream()
                            .filter(module -> module.folder()
                                    .equals(tool.moduleOf(
                                            build.project(),
                                            build.project().relativize(file).toString())))
                            .flatMap(module -> module.output().stream())
                            .filter(output -> Files.isDirectory(output)
                                    && !classesOf(name, earlier, output).isEmpty())
                            .toList();
            if (outputs.size() != 1 || !annotations(earlier).equals(annotations(sources.get(name)))) {
                return Optional.empty();
            }
            byOutput.computeIfAbsent(outputs.get(0), key -> new TreeMap<>()).put(name, earlier);
        }
        for (Map.Entry<Path, Map<Path, byte[]>> each : byOutput.entrySet()) {
            if (!made.compile(each.getKey(), each.getValue())) {
                return Optional.empty();
            }
        }
        return Optional.of(made);
    }

    private static List<String> annotations(byte @Nullable [] source) {
        return ANNOTATION
                .matcher(new String(Objects.requireNonNull(source), StandardCharsets.ISO_8859_1))
                .results()
                .map(found -> found.group().strip())
                .toList();
    }

    /** The classes in a folder that were compiled from a file. */
    private static Map<String, byte[]> classesOf(Path name, byte[] source, Path output) {
        Matcher declared = PACKAGE.matcher(new String(source, StandardCharsets.UTF_8));
        String folder = declared.find() ? declared.group(1).replace('.', '/') + "/" : "";
        Map<String, byte[]> classes = new TreeMap<>();
        try (ClassPath path = new ClassPath(List.of(output), Runtime.version())) {
            for (String file :
                    Objects.requireNonNullElse(output.resolve(folder).toFile().list(), new String[0])) {
                path.read(folder + file)
                        .filter(bytes -> file.endsWith(".class")
                                && BenchmarkCode.sourceFile(folder + file, bytes)
                                        .equals(name.getFileName().toString()))
                        .ifPresent(bytes -> classes.put(folder + file, bytes));
            }
        }
        return classes;
    }

    private boolean compile(Path output, Map<Path, byte[]> earlier) throws IOException {
        Map<String, byte[]> before = new TreeMap<>();
        earlier.forEach((name, source) -> before.putAll(classesOf(name, source, output)));
        Map<Path, byte[]> edited = new TreeMap<>(sources);
        edited.keySet().retainAll(earlier.keySet());
        List<Path> classPath = build.modules().stream()
                .filter(module -> module.output().contains(output))
                .flatMap(module -> Stream.of(module.output(), module.classPath(), module.compileOnly())
                        .flatMap(List::stream))
                .toList();
        for (List<String> options : likelyOptions(before.values())) {
            if (Javac.compile(earlier, classPath, options)
                    .filter(again -> wrapped(again).equals(wrapped(before)))
                    .isPresent()) {
                Optional<Map<String, byte[]>> after = Javac.compile(edited, classPath, options)
                        .filter(classes -> outlines(classes).equals(outlines(before)));
                return after.isPresent() && replace(output, before, after.get());
            }
        }
        return false;
    }

    private static List<List<String>> likelyOptions(Collection<byte[]> classes) {
        String all = classes.stream()
                .map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining());
        String release = Integer.toString(ClassFile.release(classes.iterator().next()));
        String debug = all.contains("LocalVariableTable")
                ? "-g"
                : all.contains("LineNumberTable") ? "-g:source,lines" : "-g:none";
        return Stream.of(List.of("--release", release), List.of("-source", release, "-target", release))
                .flatMap(target -> Stream.of(List.of(debug), List.of(debug, "-parameters"))
                        .filter(flags -> flags.size() == 1 || all.contains("MethodParameters"))
                        .map(flags ->
                                Stream.concat(target.stream(), flags.stream()).toList()))
                .toList();
    }

    private static Map<String, ByteBuffer> wrapped(Map<String, byte[]> classes) {
        return classes.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> ByteBuffer.wrap(each.getValue())));
    }

    private static Map<String, ByteBuffer> outlines(Map<String, byte[]> classes) {
        Map<String, byte[]> outlines = new TreeMap<>();
        classes.forEach((name, bytes) -> ClassFile.outline(bytes).ifPresent(outline -> outlines.put(name, outline)));
        return wrapped(outlines);
    }

    /** Notes the change for a folder, and for each jar that has the same classes. It fails if the build has any other copy of one. */
    private boolean replace(Path output, Map<String, byte[]> before, Map<String, byte[]> after) throws IOException {
        Set<String> simpleNames =
                before.keySet().stream().map(Recompilation::simple).collect(Collectors.toSet());
        List<Path> places = new ArrayList<>(List.of(output));
        try (Stream<Path> files = Files.walk(build.root())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (simpleNames.contains(file.getFileName().toString())
                        && before.keySet().stream()
                                .anyMatch(name -> file.endsWith(name) && !file.equals(output.resolve(name)))) {
                    return false;
                } else if (file.toString().endsWith(".jar")) {
                    try (ZipFile jar = new ZipFile(file.toFile())) {
                        // A namesake in another package may be a relocated copy, unless the project has such a class
                        // itself.
                        for (ZipEntry entry : jar.stream()
                                .filter(each -> simpleNames.contains(simple(each.getName())))
                                .toList()) {
                            if (Arrays.equals(jar.getInputStream(entry).readAllBytes(), before.get(entry.getName()))) {
                                places.add(file);
                            } else if (before.containsKey(entry.getName()) || !isCompiled(entry.getName())) {
                                return false;
                            }
                        }
                    } catch (ZipException e) {
                        // No JVM takes a class from it either.
                    }
                }
            }
        }
        for (Path place : places) {
            removed.computeIfAbsent(build.root().relativize(place), key -> new HashSet<>())
                    .addAll(before.keySet());
            added.computeIfAbsent(build.root().relativize(place), key -> new HashMap<>())
                    .putAll(after);
        }
        return true;
    }

    private boolean isCompiled(String classFile) {
        return build.modules().stream()
                .flatMap(module -> module.output().stream())
                .anyMatch(output -> new File(output.toFile(), classFile).isFile());
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Changes a copy of the build. Its files may be shared with the original, so each is replaced and none is written to. */
    void applyTo(Path root) throws IOException {
        for (Map.Entry<Path, byte[]> source : sources.entrySet()) {
            Files.delete(root.resolve(source.getKey()));
            Files.write(root.resolve(source.getKey()), source.getValue());
        }
        for (Path place : added.keySet()) {
            if (Files.isDirectory(root.resolve(place))) {
                change(place, root.resolve(place));
            } else {
                Files.copy(build.root().resolve(place), root.resolve(place + ".new"));
                try (FileSystem jar = FileSystems.newFileSystem(root.resolve(place + ".new"))) {
                    change(place, jar.getPath("/"));
                }
                Files.move(root.resolve(place + ".new"), root.resolve(place), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private void change(Path place, Path folder) throws IOException {
        for (String name : removed.getOrDefault(place, Set.of())) {
            Files.deleteIfExists(folder.resolve(name));
        }
        BenchmarkCode.write(added.getOrDefault(place, Map.of()), folder);
    }
}
