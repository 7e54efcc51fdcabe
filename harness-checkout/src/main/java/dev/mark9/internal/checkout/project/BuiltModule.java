package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a build left of one module, or of one of its source sets.
 *
 * @param folder the module's, relative to the project's, with slashes; empty for the project's own
 * @param sourceSet {@code main}, {@code test}, or whatever else Gradle calls it
 * @param output its own folders of classes and resources
 * @param classPath all that its classes need, the output included
 * @param jvmArgs those that the build gives the JVM that runs them
 * @param options the build's choice of benchmarks and of parameters, as Mark9's options
 * @param compileOnly what a compiler needs beyond the class path
 */
record BuiltModule(
        String folder,
        String sourceSet,
        List<Path> output,
        List<Path> classPath,
        List<String> jvmArgs,
        List<String> options,
        List<Path> compileOnly) {
    static final String MAIN = "main";
    /** The file in the project's folder to which a build adds a line for each. */
    static final String FILE = "mark9-modules.tsv";

    /** Whether it is what the module ships. Any other source set is only for its tests and its benchmarks. */
    boolean isMain() {
        return sourceSet.equals(MAIN);
    }

    /** Reads the lines of that file. Each has the module's full path, the source set and the two class paths, and may have the rest, separated by tabs. */
    static List<BuiltModule> read(Path project) throws IOException {
        Path file = project.resolve(FILE);
        return (Files.exists(file) ? Files.readAllLines(file) : List.<String>of())
                .stream()
                        .map(line -> line.split("\t", -1))
                        .map(fields -> new BuiltModule(
                                project.relativize(Path.of(fields[0]))
                                        .toString()
                                        .replace(File.separatorChar, '/'),
                                fields[1],
                                existing(fields[2]),
                                existing(fields[3]),
                                words(fields, 4),
                                words(fields, 5),
                                existing(fields.length > 6 ? fields[6] : "")))
                        .sorted(Comparator.comparing(BuiltModule::folder).thenComparing(BuiltModule::sourceSet))
                        .toList();
    }

    /** A list's words are separated by the control character for that. */
    private static List<String> words(String[] fields, int index) {
        return index < fields.length && !fields[index].isEmpty()
                ? List.of(fields[index].split("\u001f", -1))
                : List.of();
    }

    static List<Path> existing(String classPath) {
        return Stream.of(classPath.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).normalize())
                .filter(Files::exists)
                .distinct()
                .toList();
    }
}
