package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Built copies of projects. Each is made in a folder of its own and counts only once it is marked as whole, so runs need not
 * wait for each other. A run holds a lock on those that it uses, which keeps others from evicting them.
 */
final class BuildCache implements AutoCloseable {
    private static final int KEPT = 10;
    private static final String COMPLETE_MARKER = "whole";
    private static final String LOCK = "lock";
    /** Closing any channel to a file drops this process's locks on it, so the folders that it uses are never probed. */
    private static final List<Path> IN_USE = Collections.synchronizedList(new ArrayList<>());

    private final Path root;
    private final Map<Path, FileChannel> locks = new HashMap<>();

    /** Fills a new folder. */
    interface Maker {
        void make(Path folder) throws IOException;
    }

    BuildCache(Path root) throws IOException {
        this.root = Files.createDirectories(root).toRealPath();
    }

    /** The most recently used folder that is complete, has a key with this prefix, and passes the test. */
    Optional<Path> find(String key, Predicate<Path> sound) throws IOException {
        for (Path folder : folders()) {
            if (folder.getFileName().toString().startsWith(key) && Files.exists(folder.resolve(COMPLETE_MARKER))) {
                hold(folder);
                if (sound.test(folder)) {
                    Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
                    return Optional.of(folder);
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Makes a folder for a key. If that fails, or the JVM is stopped meanwhile, nothing of it is left.
     *
     * @param stop ends whatever the maker has started
     */
    Path make(String key, Maker maker, Runnable stop) throws IOException {
        evict();
        Path folder = Files.createTempDirectory(root, key + "-");
        Shutdown.Hook hook = Shutdown.hook("mark9-build", () -> {
            stop.run();
            Workspace.delete(folder);
        });
        try {
            hold(folder);
            maker.make(folder);
            Files.createFile(folder.resolve(COMPLETE_MARKER));
            return folder;
        } finally {
            if (Files.notExists(folder.resolve(COMPLETE_MARKER))) {
                Workspace.delete(folder);
            }
            hook.close();
        }
    }

    private void hold(Path folder) throws IOException {
        if (!locks.containsKey(folder)) {
            FileChannel channel = FileChannel.open(
                    folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            IN_USE.add(folder);
            locks.put(folder, channel);
            try {
                channel.lock(0, Long.MAX_VALUE, true);
            } catch (OverlappingFileLockException e) {
                // Another module of the same Maven build holds it.
            }
        }
    }

    /** Deletes the folders that were used longest ago, and any that a killed run has left unfinished. */
    private void evict() throws IOException {
        List<Path> newestFirst = folders();
        for (int i = 0; i < newestFirst.size(); i++) {
            Path folder = newestFirst.get(i);
            if ((i >= KEPT - 1 || Files.notExists(folder.resolve(COMPLETE_MARKER))) && !IN_USE.contains(folder)) {
                try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (channel.tryLock() != null) {
                        Files.deleteIfExists(folder.resolve(COMPLETE_MARKER));
                        Workspace.delete(folder);
                    }
                } catch (NoSuchFileException e) {
                    // Another run is just making it, or deleting it.
                }
            }
        }
    }

    /** The one that was used last comes first. */
    private List<Path> folders() throws IOException {
        try (Stream<Path> folders = Files.list(root)) {
            return folders.filter(Files::isDirectory)
                    .sorted(Comparator.comparingLong(folder -> -folder.toFile().lastModified()))
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<Path, FileChannel> lock : locks.entrySet()) {
            IN_USE.remove(lock.getKey());
            lock.getValue().close();
        }
    }
}
