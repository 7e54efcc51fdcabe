package dev.mark9.internal.project;

import dev.mark9.internal.discovery.ClassPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;

/** Tells the benchmarks in a module's output from the code that they measure. */
final class BenchmarkCode {
    private static final Pattern HARNESS = Pattern.compile("org/openjdk/jmh/|dev/mark9/[A-Z]");
    private static final Pattern FOR_BENCHMARKS = Pattern.compile("(?i).*(bench|jmh|perf)[^/]*");

    private BenchmarkCode() {}

    /** Whether all of a module's output is there for its benchmarks: it is not its main code, or the module is one for benchmarks of others. */
    static boolean isAllOf(BuiltModule module, Build build) {
        return !module.sourceSet().equals(BuiltModule.MAIN)
                || (FOR_BENCHMARKS.matcher(module.folder()).matches()
                        && module.classPath().stream()
                                .anyMatch(entry ->
                                        build.made(entry) && !module.output().contains(entry)));
    }

    /** Copies the classes that use JMH or Mark9 into a folder, with their subclasses and whatever shares a top-level class with one of those. */
    static Path copy(List<Path> output, Path folder) throws IOException {
        try (ClassPath path = new ClassPath(output, Runtime.version())) {
            Map<String, byte[]> classes = new TreeMap<>();
            output.stream()
                    .flatMap(entry -> ClassPath.classFiles(entry).stream())
                    .forEach(name -> path.read(name).ifPresent(bytes -> classes.put(name, bytes)));
            Set<String> chosen = new HashSet<>();
            for (int before = -1; before < chosen.size(); ) {
                before = chosen.size();
                classes.forEach((name, bytes) -> {
                    if (HARNESS.matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                                    .find()
                            || chosen.contains(topLevel(String.valueOf(new ClassReader(bytes).getSuperName())))) {
                        chosen.add(topLevel(name));
                    }
                });
            }
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                Path file = folder.resolve(each.getKey()).normalize();
                if (chosen.contains(topLevel(each.getKey())) && file.startsWith(folder)) {
                    Files.createDirectories(file.getParent());
                    Files.write(file, each.getValue());
                }
            }
            return Files.createDirectories(folder);
        }
    }

    private static String topLevel(String name) {
        return name.replaceFirst("(\\$[^/]*|\\.class)$", "");
    }
}
