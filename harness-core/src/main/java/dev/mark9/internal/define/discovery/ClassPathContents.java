package dev.mark9.internal.define.discovery;

import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.settings.BadInput;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The classes and resources that a JVM would find on a class path, by name. Of two with one name the first counts. */
public final class ClassPathContents {
    public static final String VERSIONS = "META-INF/versions/";

    /** What a build tool adds when it packs a jar, and the stamps of a commit or a time, which differ in every build. */
    private static final Pattern PACKAGING = Pattern.compile(
            "(?s)META-INF/(MANIFEST\\.MF|INDEX\\.LIST|BenchmarkList|CompilerHints|build-info\\.properties|(maven|versions)/.*|[^/]*\\.(SF|RSA|DSA|EC))|module-info\\.class|git\\.properties");

    private final Map<String, Entry> files = new TreeMap<>();
    private final Map<Path, List<String>> hidden = new LinkedHashMap<>();
    private final Map<String, Long> laterCopies = new HashMap<>();

    /**
     * One file.
     *
     * @param origin the jar or folder that it is in
     * @param versioned whether it is the copy for a later Java release
     */
    public record Entry(long checksum, Path origin, boolean versioned) {}

    /** Whether every version of a class is kept, each under its own name. */
    private final boolean whole;

    private ClassPathContents(boolean whole) {
        this.whole = whole;
    }

    /** All the code and data in one jar or folder, for any JVM. */
    public static ClassPathContents ofEntry(Path entry, List<Path> workPaths) {
        return new ClassPathContents(true).read(List.of(entry), JarFile.baseVersion(), workPaths);
    }

    /**
     * Reads a class path.
     *
     * @param workPaths where the run itself works and writes; of a folder that holds one, only the classes count
     */
    public static ClassPathContents of(List<Path> classPath, Runtime.Version release, List<Path> workPaths) {
        return new ClassPathContents(false).read(ClassPath.expand(classPath), release, workPaths);
    }

    private ClassPathContents read(List<Path> entries, Runtime.Version release, List<Path> workPaths) {
        for (Path entry : entries) {
            try {
                if (Files.isDirectory(entry)) {
                    for (Path file : filesIn(entry, workPaths)) {
                        String name = entry.relativize(file).toString().replace(File.separatorChar, '/');
                        add(name, new Entry(Checksum.of(file), entry, isVersionFolder(entry)));
                    }
                } else {
                    try (JarFile jar = ClassPath.open(entry, release)) {
                        (whole ? jar.stream() : jar.versionedStream())
                                .filter(file -> !file.isDirectory())
                                .forEach(file -> add(
                                        file.getName(),
                                        new Entry(
                                                file.getCrc(),
                                                entry,
                                                !file.getRealName().equals(file.getName()))));
                    }
                }
            } catch (IOException e) {
                throw BadInput.io("Cannot read " + entry, e);
            }
        }
        return this;
    }

    private static boolean isVersionFolder(Path folder) {
        return folder.getParent() != null && folder.getParent().endsWith(VERSIONS);
    }

    /** The files of a folder that count. */
    public static List<Path> filesIn(Path folder, List<Path> workPaths) throws IOException {
        boolean classesOnly = workPaths.stream().anyMatch(path -> path.startsWith(folder));
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(
                            file -> (!classesOnly || file.toString().endsWith(".class")) && Files.isRegularFile(file))
                    .toList();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private void add(String name, Entry entry) {
        Entry first = PACKAGING.matcher(name).matches() && !(whole && name.startsWith(VERSIONS))
                ? null
                : files.putIfAbsent(name, entry);
        if (first != null && name.startsWith("META-INF/services/")) {
            // Every jar's list of providers is read, and not only the first.
            files.put(name, new Entry(31 * first.checksum() + entry.checksum(), first.origin(), false));
        } else if (first != null && first.checksum() != entry.checksum() && ClassPath.isClass(name)) {
            hidden.computeIfAbsent(entry.origin(), key -> new ArrayList<>()).add(name);
        } else if (first != null && !name.endsWith(".class")) {
            laterCopies.merge(name, entry.checksum(), (earlier, later) -> 31 * earlier + later);
        }
    }

    public Map<String, Entry> files() {
        return Collections.unmodifiableMap(files);
    }

    /** The classes of an entry that are never loaded, because an earlier entry has a different class of the same name. */
    public List<String> hiddenIn(Path entry) {
        return hidden.getOrDefault(entry, List.of());
    }

    /** The names that the two lack or hold with different content. */
    public List<String> differingFrom(ClassPathContents other) {
        return Stream.concat(files.keySet().stream(), other.files.keySet().stream())
                .distinct()
                .filter(name -> !checksumOf(name).equals(other.checksumOf(name)))
                .sorted()
                .toList();
    }

    /** The resources whose copies after the first differ. Code that asks for every resource of a name reads those too. */
    public List<String> laterCopiesDifferingFrom(ClassPathContents other) {
        return Stream.concat(laterCopies.keySet().stream(), other.laterCopies.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(laterCopies.get(name), other.laterCopies.get(name)))
                .toList();
    }

    private Optional<Long> checksumOf(String name) {
        return Optional.ofNullable(files.get(name)).map(Entry::checksum);
    }

    /** A class's name for a class file, and otherwise the file's. */
    public static String describe(String file) {
        return ClassPath.isClass(file)
                ? file.substring(0, file.length() - ".class".length()).replace('/', '.')
                : file;
    }
}
