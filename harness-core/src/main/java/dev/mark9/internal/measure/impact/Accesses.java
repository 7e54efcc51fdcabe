package dev.mark9.internal.measure.impact;

import dev.mark9.internal.fork.agent.AccessLog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a counting fork of one side looked for and read.
 *
 * @param names classes and resources, by their names on the class path, whether or not they were found
 * @param listed the folders of the class path that it listed, as the beginnings of names; empty text for a whole jar
 * @param files what it opened or listed elsewhere
 */
record Accesses(Set<String> names, Set<String> listed, Set<Path> files, boolean startsProcess) {
    /**
     * Reads the agent's log.
     *
     * @param isOnClassPath whether a name is one of those that are compared between the sides
     * @param ignored files that the harness or the system owns
     * @return empty if the agent could not watch this JVM
     */
    static Optional<Accesses> parse(
            String log, List<Path> classPath, Predicate<String> isOnClassPath, Predicate<Path> ignored) {
        Set<String> names = new TreeSet<>();
        Set<String> listed = new TreeSet<>();
        Set<Path> files = new TreeSet<>();
        Set<Character> kinds = new HashSet<>();
        for (String entry :
                Stream.of(log.split("\0", -1)).filter(each -> !each.isEmpty()).toList()) {
            char kind = entry.charAt(0);
            kinds.add(kind);
            if (kind == AccessLog.NAME) {
                names.add(entry.substring(1));
            } else if (kind != AccessLog.PROCESS && kind != AccessLog.READY) {
                Path file = Path.of(entry.substring(1)).normalize();
                Optional<String> name = classPath.stream()
                        .filter(file::startsWith)
                        .findFirst()
                        .map(root -> root.relativize(file).toString().replace(File.separatorChar, '/'));
                boolean whole = name.isPresent() && name.get().isEmpty();
                if (name.isPresent() && (kind == AccessLog.LISTING || (whole && kind == AccessLog.FILE))) {
                    listed.add(whole ? "" : name.get() + "/");
                } else if (name.filter(isOnClassPath).isPresent()) {
                    names.add(name.get());
                } else if (!whole && !ignored.test(file)) {
                    files.add(file);
                }
            }
        }
        return kinds.contains(AccessLog.READY)
                ? Optional.of(new Accesses(names, listed, files, kinds.contains(AccessLog.PROCESS)))
                : Optional.empty();
    }

    /** Whether it read this class or resource, or may have learnt of it from a listing. */
    boolean includes(String name) {
        return names.contains(name) || listed.stream().anyMatch(name::startsWith);
    }

    /** Whether it read a file of the checkout, or listed its folder, in whichever copy. */
    boolean reads(Path name) {
        Path folder = name.getParent();
        return files.stream().anyMatch(file -> file.endsWith(name) || (folder != null && file.endsWith(folder)));
    }

    /** The internal names of the classes that it looked for. */
    Stream<String> classes() {
        return names.stream()
                .filter(name -> name.endsWith(".class"))
                .map(name -> name.substring(0, name.lastIndexOf('.')));
    }

    /** A file that only this side read, unless the other read one of the same name and content in its place. */
    Optional<Path> fileUnlike(Accesses other) {
        return files.stream()
                .filter(file -> !other.files.contains(file))
                .filter(file -> other.files.stream().noneMatch(twin -> !files.contains(twin) && isCopy(file, twin)))
                .findFirst();
    }

    private static boolean isCopy(Path file, Path twin) {
        try {
            return Objects.equals(file.getFileName(), twin.getFileName())
                    && ((Files.notExists(file) && Files.notExists(twin))
                            || (Files.isRegularFile(file) && Files.mismatch(file, twin) < 0));
        } catch (IOException e) {
            return false;
        }
    }
}
