package dev.mark9.internal.checkout.commands;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** Waits until a file is saved in some folders. It uses no processor meanwhile, so it does not disturb a measurement. */
final class Saves implements AutoCloseable {
    /** An editor saves in several steps, and often several files. */
    private static final long SETTLE_MILLIS = 100;

    private final WatchService service = FileSystems.getDefault().newWatchService();

    Saves() throws IOException {}

    void watch(Collection<Path> folders) throws IOException {
        for (Path folder : folders) {
            try {
                folder.register(
                        service,
                        StandardWatchEventKinds.ENTRY_CREATE,
                        StandardWatchEventKinds.ENTRY_MODIFY,
                        StandardWatchEventKinds.ENTRY_DELETE);
            } catch (NoSuchFileException | NotDirectoryException e) {
                // It has gone since.
            }
        }
    }

    void await() throws InterruptedException, IOException {
        for (WatchKey key = service.take(); key != null; key = service.poll(SETTLE_MILLIS, TimeUnit.MILLISECONDS)) {
            Path folder = (Path) key.watchable();
            // Git does not know a new folder until it has a file.
            watch(key.pollEvents().stream()
                    .filter(event -> event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE))
                    .map(event -> folder.resolve((Path) event.context()))
                    .filter(Files::isDirectory)
                    .toList());
            key.reset();
        }
    }

    @Override
    public void close() throws IOException {
        service.close();
    }
}
