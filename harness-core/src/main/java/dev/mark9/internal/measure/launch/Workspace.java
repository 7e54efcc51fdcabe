package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.fork.worker.CalibrationBenchmarks;
import dev.mark9.internal.fork.worker.Corrections;
import dev.mark9.internal.fork.worker.MainMethod;
import dev.mark9.internal.fork.worker.Preload;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.state.Futures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/**
 * A run's private temporary folder. It holds a copy of the worker's classes, so that a fork's class path has nothing
 * else of Mark9's and none of its libraries. Its owner holds a lock in it, so a later run can tell one that a kill has left behind.
 */
public final class Workspace implements AutoCloseable {
    private static final int CLASS_CONSTANT = 7;

    private static final String PREFIX = "mark9-" + ProcessHandle.current().pid() + "-";
    private static final String LOCK = "in-use";

    private final Path root;
    private final FileChannel lock;
    private final Shutdown.Hook cleaner;
    private boolean unpacked;
    private int files;

    public Workspace() {
        Shutdown.check();
        try {
            root = Files.createTempDirectory(PREFIX).toRealPath();
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw BadInput.io("Cannot make a folder in " + System.getProperty("java.io.tmpdir"), e);
        }
        cleaner = Shutdown.hook("mark9-workspace", this::release);
        try {
            // The name comes after the lock, so that no other run finds it unlocked.
            lock.lock();
            Files.move(root.resolve("lock"), root.resolve(LOCK));
            sweep();
        } catch (IOException | DirectoryIteratorException e) {
            // Without locks nobody can tell what is in use, and nothing is swept.
        }
    }

    private void sweep() throws IOException {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(root.getParent(), "mark9-*-*")) {
            for (Path other : others) {
                // Closing any channel to a file drops this process's locks on it, so its own are never opened.
                if (!other.getFileName().toString().startsWith(PREFIX) && isAbandoned(other)) {
                    delete(other);
                }
            }
        }
    }

    private boolean isAbandoned(Path other) {
        try {
            if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(other).equals(Files.getOwner(root))) {
                return false;
            }
            try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                return channel.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** The folder of this name in it, which need not exist yet. */
    public Path folder(String name) {
        return root.resolve(name);
    }

    /** A name that nothing else in the folder has. */
    public synchronized Path newFile(String suffix) {
        return root.resolve(++files + suffix);
    }

    /** A jar, because a JVM accepts no class data archive for a class path that begins with a folder. */
    synchronized Path workerJar() throws IOException {
        Path jar = root.resolve("worker.jar");
        if (!unpacked) {
            writeJar(jar, new Manifest(), workerClosure());
            unpacked = true;
        }
        return jar;
    }

    /** A new jar that holds the classes of these names, with all of Mark9 that they need. */
    public Path jarOf(List<String> classes) throws IOException {
        Path jar = newFile(".jar");
        writeJar(jar, new Manifest(), closure(classes));
        return jar;
    }

    /** A new jar that holds a Java agent of Mark9's. */
    public Path agentJar(Class<?> agent) throws IOException {
        return agentJar(agent, closure(agent));
    }

    /** An agent's jar that holds these classes, which are keyed by their internal names. */
    public Path agentJar(Class<?> agent, Map<String, byte[]> classes) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path jar = newFile(".jar");
        writeJar(jar, manifest, classes);
        return jar;
    }

    /** Whether a file is in the folder. */
    public boolean holds(Path file) {
        return file.startsWith(root);
    }

    private static void writeJar(Path jar, Manifest manifest, Map<String, byte[]> classes) throws IOException {
        try (JarOutputStream out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            if (!manifest.getMainAttributes().isEmpty()) {
                out.putNextEntry(new ZipEntry(JarFile.MANIFEST_NAME));
                manifest.write(out);
            }
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
                out.write(entry.getValue());
            }
        }
    }

    static Map<String, byte[]> workerClosure() throws IOException {
        return closure(
                Worker.class,
                CalibrationBenchmarks.class,
                Corrections.class,
                Futures.class,
                Preload.class,
                MainMethod.class);
    }

    /** Some classes, and all of Mark9 and of ASM that they refer to. They are read as resources, which works under any class loader. */
    public static Map<String, byte[]> closure(Class<?>... roots) throws IOException {
        return closure(Stream.of(roots).map(Class::getName).toList());
    }

    private static Map<String, byte[]> closure(List<String> roots) throws IOException {
        String asm = Type.class.getPackageName().replace('.', '/') + "/";
        Map<String, byte[]> closure = new TreeMap<>();
        Deque<String> wanted = new ArrayDeque<>(
                roots.stream().map(name -> name.replace('.', '/')).toList());
        while (!wanted.isEmpty()) {
            String name = wanted.remove();
            if ((name.startsWith("dev/mark9/") || name.startsWith(asm)) && !closure.containsKey(name)) {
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
        release();
        cleaner.close();
    }

    private void release() {
        try {
            lock.close();
        } catch (IOException e) {
            // Nothing was written to it.
        }
        delete(root);
    }

    /** Deletes a folder with all that is in it, as far as it can. Links are not followed. */
    public static void delete(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException e) {
            // What cannot be deleted is left to the system's own clean-up of temporary files.
        }
    }
}
