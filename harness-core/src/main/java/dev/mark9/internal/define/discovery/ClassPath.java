package dev.mark9.internal.define.discovery;

import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.settings.BadInput;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A class path as users write it, and the class files on it. */
public final class ClassPath implements Closeable {
    private static final long USUAL_CLASS_BYTES = 1 << 20;

    private final Runtime.Version release;
    private final Deque<Path> unopened;

    /** The entries so far, in the order that a JVM searches them. A folder has no jar. */
    private final Map<Path, Optional<JarFile>> opened = new LinkedHashMap<>();

    /**
     * Reads a class path as a JVM would.
     *
     * @param release that JVM's version, which chooses among the classes of a multi-release jar
     */
    public ClassPath(List<Path> entries, Runtime.Version release) {
        this.release = release;
        unopened = new ArrayDeque<>(entries);
    }

    /** The entries that a JVM would search, in order, with those that jars name in their manifests. */
    public static List<Path> expand(List<Path> entries) {
        try (ClassPath path = new ClassPath(entries, Runtime.version())) {
            while (!path.unopened.isEmpty()) {
                path.openNext();
            }
            return List.copyOf(path.opened.keySet());
        }
    }

    /** Splits class paths at the separator and expands {@code dir/*}. Every entry must exist. */
    public static List<Path> parse(List<String> classPaths) {
        List<Path> entries = new ArrayList<>();
        for (String classPath : classPaths) {
            for (String entry : classPath.split(File.pathSeparator, -1)) {
                if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
                    entries.addAll(jarsIn(existing(entry.substring(0, entry.length() - 1) + ".")));
                } else if (!entry.isEmpty()) {
                    entries.add(existing(entry));
                }
            }
        }
        return entries;
    }

    private static Path existing(String entry) {
        if (!new File(entry).exists()) {
            throw new BadInput("The class path entry " + entry + " does not exist.");
        }
        return Path.of(entry).toAbsolutePath().normalize();
    }

    private static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().matches("(?s).*\\.(jar|JAR)"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw BadInput.io("Cannot list " + folder, e);
        }
    }

    /** Reads every class file in a jar or folder, given its name and bytes. A jar is inflated on all cores. */
    static <T> List<T> scan(Path target, Runtime.Version release, BiFunction<String, byte[], T> reader) {
        if (!Files.exists(target)) {
            throw new BadInput(target + " does not exist. Give a jar or a folder of classes.");
        }
        try {
            if (Files.isDirectory(target)) {
                List<T> found = new ArrayList<>();
                try (Stream<Path> files = Files.walk(target, FileVisitOption.FOLLOW_LINKS)) {
                    for (Path file : files.sorted().toList()) {
                        String name = target.relativize(file).toString().replace(File.separatorChar, '/');
                        if (isClass(name) && Files.isRegularFile(file)) {
                            found.add(reader.apply(name, Files.readAllBytes(file)));
                        }
                    }
                }
                return found;
            }
            try (JarFile jar = open(target, release)) {
                return jar.versionedStream().filter(each -> isClass(each.getName())).toList().parallelStream()
                        .map(entry -> {
                            try {
                                return reader.apply(entry.getName(), read(jar, entry));
                            } catch (IOException e) {
                                throw new BadInput(
                                        target + " is corrupt at " + entry.getName() + " (" + e.getMessage()
                                                + "). Rebuild it.",
                                        e);
                            }
                        })
                        .toList();
            }
        } catch (ZipException | EOFException e) {
            throw new BadInput(
                    target + " is not a jar, or is corrupt (" + e.getMessage()
                            + "). Give a jar or a folder of classes.",
                    e);
        } catch (UncheckedIOException e) {
            throw BadInput.io("Cannot read " + target, Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + target, e);
        }
    }

    /** The names of the class files in a jar or folder; none if it is neither. */
    public static Set<String> classFiles(Path entry) {
        return checksums(entry).keySet();
    }

    /** A checksum of each class file in a jar or folder, by name. */
    public static SortedMap<String, Long> checksums(Path entry) {
        SortedMap<String, Long> checksums = new TreeMap<>();
        if (Files.isDirectory(entry)) {
            scan(entry, Runtime.version(), (name, bytes) -> Map.entry(name, Checksum.of(bytes)))
                    .forEach(file -> checksums.put(file.getKey(), file.getValue()));
            return checksums;
        }
        try (JarFile jar = open(entry, Runtime.version())) {
            jar.versionedStream()
                    .filter(each -> isClass(each.getName()))
                    .forEach(each -> checksums.put(each.getName(), each.getCrc()));
        } catch (IOException e) {
            // The JVM passes over an entry that is not a jar, and so does this.
        }
        return checksums;
    }

    static boolean isClass(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("-info.class");
    }

    /** The class file with this internal name. */
    Optional<byte[]> find(String internalName) {
        return read(internalName + ".class");
    }

    /** The file of this name that a JVM would load. Any thread may ask. */
    public Optional<byte[]> read(String file) {
        Optional<Path> origin = origin(file);
        Optional<JarFile> jar = origin.flatMap(this::jarOf);
        try {
            return origin.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            jar.isPresent()
                                    ? read(jar.get(), jar.get().getJarEntry(file))
                                    : Files.readAllBytes(origin.get().resolve(file)));
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + file + " from the class path", e);
        }
    }

    /** The first entry that has a file. Entries are opened only as far as needed to find it. */
    public synchronized Optional<Path> origin(String file) {
        for (Path entry : opened.keySet()) {
            if (has(entry, file)) {
                return Optional.of(entry);
            }
        }
        while (!unopened.isEmpty()) {
            Path entry = openNext();
            if (opened.containsKey(entry) && has(entry, file)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    private synchronized Optional<JarFile> jarOf(Path entry) {
        return opened.getOrDefault(entry, Optional.empty());
    }

    private boolean has(Path entry, String file) {
        return jarOf(entry)
                .map(jar -> jar.getJarEntry(file) != null)
                .orElseGet(() -> new File(entry.toFile(), file).isFile());
    }

    private Path openNext() {
        Path entry = unopened.remove();
        if (Files.isDirectory(entry)) {
            opened.putIfAbsent(entry, Optional.empty());
        } else if (!opened.containsKey(entry)) {
            try {
                JarFile jar = open(entry, release);
                opened.put(entry, Optional.of(jar));
                List<Path> more = manifestEntries(entry, jar);
                for (int i = more.size() - 1; i >= 0; i--) {
                    unopened.addFirst(more.get(i));
                }
            } catch (IOException e) {
                // The JVM passes over an entry that is not a jar, and so does this.
            }
        }
        return entry;
    }

    private static List<Path> manifestEntries(Path path, JarFile jar) throws IOException {
        Manifest manifest = jar.getManifest();
        String value = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
        List<Path> entries = new ArrayList<>();
        for (String url : value == null ? new String[0] : value.strip().split("\\s+", -1)) {
            try {
                URI uri = path.toUri().resolve(url);
                if ("file".equals(uri.getScheme())) {
                    entries.add(Path.of(uri));
                }
            } catch (IllegalArgumentException e) {
                // The JVM ignores a malformed entry too.
            }
        }
        return entries;
    }

    static JarFile open(Path path, Runtime.Version release) throws IOException {
        return new JarFile(path.toFile(), false, ZipFile.OPEN_READ, release);
    }

    private static byte[] read(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            // With the size known, it is inflated in one call and never copied.
            if (entry.getSize() < 0 || entry.getSize() > USUAL_CLASS_BYTES) {
                return in.readAllBytes();
            }
            byte[] bytes = new byte[(int) entry.getSize()];
            new DataInputStream(in).readFully(bytes);
            return bytes;
        }
    }

    @Override
    public void close() {
        for (JarFile jar : opened.values().stream().flatMap(Optional::stream).toList()) {
            try {
                jar.close();
            } catch (IOException e) {
                // It was only read.
            }
        }
    }
}
