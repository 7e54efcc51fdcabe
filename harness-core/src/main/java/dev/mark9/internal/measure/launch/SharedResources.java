package dev.mark9.internal.measure.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Looks, through Linux's {@code /proc}, for anything of a fork's that another live fork could collide with. It errs on the
 * side of finding something, since that only costs precision. Unlike an agent it changes nothing inside the fork, and
 * sees native code too.
 */
public final class SharedResources {
    /** The fork's output is read by another thread, which may be a moment behind. */
    private static final long SETTLE_NANOS = 20_000_000;

    private static final int SETTLE_TRIES = 5;
    private static final int INODE_COLUMN = 9;

    private final ProcessHandle process;
    private final Path proc;
    private final Optional<Path> ownFolder;
    private final LongSupplier bytesToParent;
    private final long writtenAtStart;
    private final Set<String> socketsAtStart;

    /** Starts watching a fork that has run no code of the user's yet. */
    SharedResources(ProcessHandle process, Path proc, Optional<Path> ownFolder, LongSupplier bytesToParent) {
        this.process = process;
        this.proc = proc;
        this.ownFolder = ownFolder;
        this.bytesToParent = bytesToParent;
        this.writtenAtStart = writtenElsewhere();
        this.socketsAtStart = sockets(descriptors());
    }

    /** The first thing found, in words that follow "a fork". */
    Optional<String> shared() {

        Map<Path, String> descriptors = descriptors();
        return openForWriting(descriptors)
                .or(this::mappedForWriting)
                .or(() -> port(descriptors))
                .or(() -> process.children().findAny().map(child -> "runs another process"))
                .or(this::written);
    }

    private Optional<String> openForWriting(Map<Path, String> descriptors) {
        return descriptors.entrySet().stream()
                .filter(open -> isShared(open.getValue()) && Files.isRegularFile(open.getKey()))
                // The last octal digit of the flags is the access mode, and 0 is for reading only.
                .filter(open ->
                        lines("fdinfo/" + open.getKey().getFileName()).anyMatch(line -> line.matches("flags:.*[12]")))
                .map(open -> "keeps " + open.getValue() + " open for writing")
                .findFirst();
    }

    private Optional<String> mappedForWriting() {
        return lines("maps")
                .filter(line -> line.contains(" rw-s ") && line.contains("/"))
                .map(line -> line.substring(line.indexOf('/')))
                .filter(this::isShared)
                .map(file -> "maps " + file + " for writing")
                .findFirst();
    }

    /** Every JVM has a file of performance counters, named after its process. */
    private boolean isShared(String file) {
        return file.startsWith("/")
                && !file.endsWith(" (deleted)")
                && !file.contains("/hsperfdata_")
                && ownFolder.filter(own -> file.startsWith(own + "/")).isEmpty();
    }

    private Optional<String> port(Map<Path, String> descriptors) {
        Set<String> sockets = sockets(descriptors);
        sockets.removeAll(socketsAtStart);
        return Stream.of("tcp", "tcp6", "udp", "udp6")
                .filter(table -> !sockets.isEmpty())
                .flatMap(table -> lines("net/" + table))
                .map(line -> line.strip().split(" +", -1))
                .filter(columns ->
                        columns.length > INODE_COLUMN && sockets.contains("socket:[" + columns[INODE_COLUMN] + "]"))
                .map(columns -> "uses port " + Integer.parseInt(columns[1].substring(columns[1].indexOf(':') + 1), 16))
                .findFirst();
    }

    private static Set<String> sockets(Map<Path, String> descriptors) {
        return descriptors.values().stream()
                .filter(target -> target.startsWith("socket:"))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** A file that was opened, written and closed leaves only a count of bytes. Those that lie in its own folder are harmless. */
    private Optional<String> written() {
        for (int tries = 0;
                writtenElsewhere() - writtenAtStart
                        > ownFolder.map(SharedResources::bytesIn).orElse(0L);
                tries++) {
            if (tries == SETTLE_TRIES) {
                return Optional.of("writes to files or sockets that the other may use too");
            }
            LockSupport.parkNanos(SETTLE_NANOS);
        }
        return Optional.empty();
    }

    private long writtenElsewhere() {
        return lines("io")
                        .filter(line -> line.startsWith("wchar: "))
                        .mapToLong(line -> Long.parseLong(line.substring("wchar: ".length())))
                        .sum()
                - bytesToParent.getAsLong();
    }

    private static long bytesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0; // the fork is changing the folder
        }
    }

    /** What each of its file descriptors is open on. */
    private Map<Path, String> descriptors() {
        Map<Path, String> targets = new TreeMap<>();
        for (File descriptor :
                Objects.requireNonNullElse(proc.resolve("fd").toFile().listFiles(), new File[0])) {
            try {
                targets.put(
                        descriptor.toPath(),
                        Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (IOException e) {
                // It has been closed meanwhile.
            }
        }
        return targets;
    }

    private Stream<String> lines(String file) {
        try {
            return new String(Files.readAllBytes(proc.resolve(file)), StandardCharsets.UTF_8).lines();
        } catch (IOException e) {
            return Stream.empty(); // it has gone
        }
    }
}
