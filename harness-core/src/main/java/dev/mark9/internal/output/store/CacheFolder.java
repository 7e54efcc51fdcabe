package dev.mark9.internal.output.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;

/** Where Mark9 keeps what it can make again. Builds hold their tests' passwords, so it is for its owner alone. */
public final class CacheFolder {
    private CacheFolder() {}

    /** Its name, which is absolute, since forks work in other folders. It need not exist. */
    public static Path path() {
        String given = System.getenv("XDG_CACHE_HOME");
        return (given == null || given.isBlank() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(given))
                .resolve("mark9")
                .toAbsolutePath()
                .normalize();
    }

    /** The name of something that is going to be kept in it. If the folder cannot be made, writing that will fail. */
    public static Path entry(String name) {
        try {
            keepPrivate(Files.createDirectories(path()));
        } catch (IOException e) {
            // The caller knows whether it can do without.
        }
        return path().resolve(name);
    }

    /** Takes every right to a file or a folder from all but its owner. Windows keeps a user's folders private by itself. */
    public static Path keepPrivate(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.setPosixFilePermissions(
                        file, PosixFilePermissions.fromString(Files.isDirectory(file) ? "rwx------" : "rw-------"))
                : file;
    }

    /** A short name that stands for some texts. */
    public static String nameFor(List<String> texts) {
        return UUID.nameUUIDFromBytes(String.join("\0", texts).getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
    }
}
