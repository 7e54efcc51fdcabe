package dev.mark9.internal.project;

import dev.mark9.internal.discovery.ClassPath;
import dev.mark9.internal.discovery.Classes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Tells the benchmarks in a module's output from the code that they measure. */
final class BenchmarkCode {
    private static final Pattern HARNESS = Pattern.compile("org/openjdk/jmh/|dev/mark9/[A-Z]");
    private static final Pattern FOR_BENCHMARKS =
            Pattern.compile("(?i)(.*[-_./])?((micro)?bench|jmh|perf(ormance|tests?)?(?![a-z]))[^/]*");

    private BenchmarkCode() {}

    /** Whether all of a module's output is there for its benchmarks: it is not its main code, or the module is one for benchmarks of others. */
    static boolean isBenchmarkOnly(BuiltModule module, Build build) {
        return !module.sourceSet().equals(BuiltModule.MAIN)
                || (FOR_BENCHMARKS.matcher(module.folder()).matches()
                        && module.classPath().stream()
                                .anyMatch(entry ->
                                        build.made(entry) && !module.output().contains(entry)));
    }

    /** Copies the classes that use JMH or Mark9 into a folder, with their subclasses and whatever shares a top-level class with one of those. */
    static Path copy(List<Path> output, Path folder) throws IOException {
        Map<String, byte[]> classes = classes(output);
        Set<String> chosen = new HashSet<>();
        for (int before = -1; before < chosen.size(); ) {
            before = chosen.size();
            classes.forEach((name, bytes) -> {
                if (HARNESS.matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                                .find()
                        || chosen.contains(
                                topLevel(String.valueOf(Classes.reader(bytes).getSuperName())))) {
                    chosen.add(topLevel(name));
                }
            });
        }
        classes.keySet().removeIf(name -> !chosen.contains(topLevel(name)));
        return write(classes, folder);
    }

    /**
     * Today's benchmarks for another build. A compiler can copy a library's constants and inline functions into them, so if
     * nobody has edited them, that build's own classes of them come first.
     *
     * @param edited the names of the files that have changed since that build, without their folders
     */
    static List<Path> compiledAgainst(List<Path> today, List<Path> otherOutput, Set<String> edited, Path folder)
            throws IOException {
        Map<String, byte[]> ours = classes(today);
        Set<String> topLevels =
                ours.keySet().stream().map(BenchmarkCode::topLevel).collect(Collectors.toSet());
        Map<String, byte[]> theirs = classes(otherOutput);
        theirs.keySet().removeIf(name -> !topLevels.contains(topLevel(name)));
        theirs.entrySet().removeIf(each -> Arrays.equals(each.getValue(), ours.get(each.getKey())));
        return theirs.isEmpty() || !Collections.disjoint(edited, sourceFiles(today))
                ? today
                : Stream.concat(Stream.of(write(theirs, folder)), today.stream())
                        .toList();
    }

    /** The names of the files that some classes were compiled from, without their folders. Without debug information they are guessed. */
    static Set<String> sourceFiles(List<Path> output) {
        Set<String> names = new HashSet<>();
        classes(output).forEach((name, bytes) -> {
            ClassNode type = new ClassNode();
            Classes.reader(bytes).accept(type, ClassReader.SKIP_CODE);
            names.add(Objects.requireNonNullElse(type.sourceFile, topLevel(name).replaceFirst(".*/", "") + ".java"));
        });
        return names;
    }

    private static Map<String, byte[]> classes(List<Path> output) {
        try (ClassPath path = new ClassPath(output, Runtime.version())) {
            Map<String, byte[]> classes = new TreeMap<>();
            output.stream()
                    .flatMap(entry -> ClassPath.classFiles(entry).stream())
                    .forEach(name -> path.read(name).ifPresent(bytes -> classes.put(name, bytes)));
            return classes;
        }
    }

    private static Path write(Map<String, byte[]> classes, Path folder) throws IOException {
        for (Map.Entry<String, byte[]> each : classes.entrySet()) {
            Path file = folder.resolve(each.getKey()).normalize();
            if (file.startsWith(folder)) {
                Files.createDirectories(file.getParent());
                Files.write(file, each.getValue());
            }
        }
        return Files.createDirectories(folder);
    }

    private static String topLevel(String name) {
        return name.replaceFirst("(\\$[^/]*|\\.class)$", "");
    }
}
