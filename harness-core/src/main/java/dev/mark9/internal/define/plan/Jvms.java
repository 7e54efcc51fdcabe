package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.settings.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds java executables. */
public final class Jvms {

    /** The oldest release of Java that a fork can run on. */
    public static final int OLDEST = 17;

    private Jvms() {}

    /** The executable of the JVM that is running. */
    public static Path current() {
        return resolve(Path.of(System.getProperty("java.home")));
    }

    /** Whether a JVM's name, or a text that has it, is that of HotSpot with both its compilers. */
    public static boolean isHotSpot(String name) {
        return name.contains("Server VM");
    }

    /** The executable that a path means: itself, the one in a JDK's folder, or a command on the PATH. */
    public static Path resolve(Path given) {
        List<Path> candidates = new ArrayList<>(List.of(given));
        for (String inside : List.of("bin/java", "bin/java.exe", "Contents/Home/bin/java")) {
            candidates.add(given.resolve(inside));
        }
        if (given.getParent() == null) {
            for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
                candidates.add(new File(folder, given.toString()).toPath());
            }
        }
        return candidates.stream()
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst()
                .map(path -> path.toAbsolutePath().normalize())
                .orElseThrow(
                        () -> new BadInput("The JVM " + given + " is neither a java executable nor a JDK's folder."));
    }

    /** The Java release of an executable, as its JDK's {@code release} file gives it; this JVM's if there is none. */
    public static Runtime.Version release(Path java) {
        try {
            Matcher version = Pattern.compile("JAVA_VERSION=\"([1-9]\\d*)")
                    .matcher(Files.readString(java.toRealPath().resolveSibling("../release")));
            return version.find() ? Runtime.Version.parse(version.group(1)) : Runtime.version();
        } catch (IOException e) {
            return Runtime.version();
        }
    }

    public static boolean isSame(Path java, Path other) {
        try {
            return Files.isSameFile(java, other);
        } catch (IOException e) {
            return false;
        }
    }

    /** Short names that tell JVMs apart: the names of their folders, numbered if those are alike. */
    static List<String> labels(List<Path> executables) {
        List<String> names = executables.stream()
                .map(java -> java.getName(Math.max(0, java.getNameCount() - 3)).toString())
                .toList();
        return IntStream.range(0, names.size())
                .mapToObj(i ->
                        Collections.frequency(names, names.get(i)) > 1 ? names.get(i) + "#" + (i + 1) : names.get(i))
                .toList();
    }
}
