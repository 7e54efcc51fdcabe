package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user's own command, which makes the whole project one module.
 *
 * @param outputs the class path that it leaves, relative to the project
 */
record CustomBuild(String command, List<String> outputs) implements BuildTool {
    @Override
    public boolean isModule(Path folder) {
        return false;
    }

    @Override
    public void build(Path project, Request request, BuildRunner runner) throws IOException {
        runner.runShell(command);
        List<String> entries = outputs.stream()
                .flatMap(path -> Stream.of(path.split(File.pathSeparator, -1)))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> new File(entry).isAbsolute() ? entry : project + File.separator + entry)
                .toList();
        // An older commit may lack the benchmarks' own output, but something must be there.
        List<String> found = entries.stream()
                .filter(entry -> new File(entry.replaceFirst("\\*$", "")).exists())
                .toList();
        String missing = entries.stream()
                .filter(entry -> !found.contains(entry))
                .map(entry -> entry.replace(project + File.separator, ""))
                .collect(Collectors.joining(", "));
        if (found.isEmpty() || (!missing.isEmpty() && request.ofWorkTree())) {
            throw new BuildFailed("the command did not leave " + missing + ", which --build-output names.");
        } else if (!missing.isEmpty()) {
            runner.limit("The base's build left no " + missing + ", so the benchmarks that need that count as added.");
        }
        List<Path> classPath = ClassPath.parse(found);
        Files.writeString(
                project.resolve(BuiltModule.FILE),
                String.join(
                                "\t",
                                project.toString(),
                                BuiltModule.MAIN,
                                join(classPath.stream().filter(entry -> entry.startsWith(project))),
                                join(classPath.stream()))
                        + "\n");
    }

    private static String join(Stream<Path> entries) {
        return entries.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    @Override
    public List<Path> fetch(List<String> coordinates, String module, Path project, Path scratch, BuildRunner runner) {
        throw new BuildFailed("only Maven and Gradle can download libraries.");
    }
}
