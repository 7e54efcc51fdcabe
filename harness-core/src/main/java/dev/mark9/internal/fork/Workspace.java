package dev.mark9.internal.fork;

import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.worker.Worker;
import dev.mark9.internal.worker.Yardstick;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/**
 * A run's private temporary folder. It holds a copy of the worker's classes, so that a fork's class path has nothing
 * else of Mark9's and none of its libraries.
 */
public final class Workspace implements AutoCloseable {
    private static final int CLASS_CONSTANT = 7;

    private final Path root;
    private final Thread cleaner = new Thread(this::delete, "mark9-workspace");
    private boolean unpacked;
    private int files;

    public Workspace() {
        try {
            root = Files.createTempDirectory("mark9-").toAbsolutePath();
        } catch (IOException e) {
            throw BadInput.io("Cannot make a folder in " + System.getProperty("java.io.tmpdir"), e);
        }
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    /** A name that nothing else in the folder has. */
    public Path newFile(String suffix) {
        return root.resolve(++files + suffix);
    }

    Path workerClasses() throws IOException {
        Path folder = root.resolve("worker");
        if (!unpacked) {
            for (Map.Entry<String, byte[]> entry : workerClosure().entrySet()) {
                Path file = folder.resolve(entry.getKey() + ".class");
                Files.createDirectories(file.getParent());
                Files.write(file, entry.getValue());
            }
            unpacked = true;
        }
        return folder;
    }

    /** The worker and all of Mark9 that it refers to. They are read as resources, which works under any class loader. */
    static Map<String, byte[]> workerClosure() throws IOException {
        Map<String, byte[]> closure = new TreeMap<>();
        Deque<String> wanted =
                new ArrayDeque<>(List.of(Type.getInternalName(Worker.class), Type.getInternalName(Yardstick.class)));
        while (!wanted.isEmpty()) {
            String name = wanted.remove();
            if (name.startsWith("dev/mark9/") && !closure.containsKey(name)) {
                try (InputStream in = Worker.class.getResourceAsStream("/" + name + ".class")) {
                    byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
                    closure.put(name, bytes);
                    ClassReader reader = new ClassReader(bytes);
                    char[] buffer = new char[reader.getMaxStringLength()];
                    for (int item = 1; item < reader.getItemCount(); item++) {
                        int offset = reader.getItem(item);
                        if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
                            wanted.add(reader.readUTF8(offset, buffer));
                        }
                    }
                }
            }
        }
        return closure;
    }

    @Override
    public void close() {
        delete();
        try {
            Runtime.getRuntime().removeShutdownHook(cleaner);
        } catch (IllegalStateException e) {
            // The JVM is already shutting down.
        }
    }

    private void delete() {
        try (Stream<Path> paths = Files.walk(root)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // What cannot be deleted is left to the system's own clean-up of temporary files.
        }
    }
}
