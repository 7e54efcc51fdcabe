package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassFile;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.Linkage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the benchmarks in a module's output from the code that they measure. */
final class BenchmarkCode {
    /** The annotations of a class that holds a benchmark or its state. A library may use the others, and a Blackhole. */
    private static final Pattern HARNESS = Pattern.compile(
            "(org/openjdk/jmh/annotations|dev/mark9)/(Benchmark|State|Setup|TearDown|Param|Shared|Counter);");

    private BenchmarkCode() {}

    /** Copies the classes that hold benchmarks or their state into a folder, with their subclasses and whatever shares a top-level class with one of those. */
    static Path copy(List<Path> output, Path folder) throws IOException {
        Map<String, byte[]> classes = classes(output);
        Set<String> chosen = new HashSet<>();
        for (int before = -1; before < chosen.size(); ) {
            before = chosen.size();
            classes.forEach((name, bytes) -> {
                if (holdsBenchmark(bytes) || chosen.contains(topLevel(ClassFile.superName(bytes)))) {
                    chosen.add(topLevel(name));
                }
            });
        }
        classes.keySet().removeIf(name -> !chosen.contains(topLevel(name)));
        return write(classes, folder);
    }

    /**
     * Another build's own classes of today's benchmarks. A compiler can copy a library's constants and inline functions into
     * them, so they are the ones to run there.
     *
     * @param wanted says of the name of a source file, without its folder, whether its classes are wanted
     */
    static Map<String, byte[]> asCompiledBy(List<Path> otherOutput, List<Path> today, Predicate<String> wanted) {
        Map<String, byte[]> ours = classes(today);
        Set<String> topLevels =
                ours.keySet().stream().map(BenchmarkCode::topLevel).collect(Collectors.toSet());
        Map<String, byte[]> theirs = classes(otherOutput);
        theirs.entrySet()
                .removeIf(each -> !topLevels.contains(topLevel(each.getKey()))
                        || Arrays.equals(each.getValue(), ours.get(each.getKey()))
                        || !wanted.test(sourceFile(each.getKey(), each.getValue())));
        return theirs;
    }

    /** The classes that hold benchmarks or their state, and those of the same output that they use. */
    static Map<String, byte[]> serving(List<Path> output) {
        Map<String, byte[]> all = classes(output);
        Map<String, byte[]> serving = new TreeMap<>();
        Deque<String> open = all.keySet().stream()
                .filter(name -> holdsBenchmark(all.get(name)))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            String name = open.remove();
            byte[] bytes = all.get(name);
            if (bytes != null && serving.put(name, bytes) == null) {
                open.addAll(Linkage.classFilesUsedBy(bytes));
            }
        }
        return serving;
    }

    /**
     * Whether a class of a main source set has code that others may call, and has been edited outside its benchmarks and fixtures. Such an
     * edit may be to production code, so the base must not get it.
     */
    static boolean mayShipEdit(byte[] today, byte[] earlier) {
        List<ClassFile.Method> now = ClassFile.methodsWithout(HARNESS, today);
        return now.stream().anyMatch(ClassFile.Method::isForOthers)
                && !now.containsAll(ClassFile.methodsWithout(HARNESS, earlier));
    }

    private static boolean holdsBenchmark(byte @Nullable [] bytes) {
        return bytes != null
                && HARNESS.matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                        .find();
    }

    static String sourceFile(String name, byte[] bytes) {
        return ClassFile.sourceFile(bytes).orElseGet(() -> topLevel(name).replaceFirst(".*/", "") + ".java");
    }

    /** The names of the files that some classes were compiled from, without their folders. Without debug information they are guessed. */
    static Set<String> sourceFiles(List<Path> output) {
        Set<String> names = new HashSet<>();
        classes(output).forEach((name, bytes) -> names.add(sourceFile(name, bytes)));
        return names;
    }

    static Map<String, byte[]> classes(List<Path> output) {
        try (ClassPath path = new ClassPath(output, Runtime.version())) {
            Map<String, byte[]> classes = new TreeMap<>();
            output.stream()
                    .flatMap(entry -> ClassPath.classFiles(entry).stream())
                    .forEach(name -> path.read(name).ifPresent(bytes -> classes.put(name, bytes)));
            return classes;
        }
    }

    static Path write(Map<String, byte[]> classes, Path folder) throws IOException {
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
