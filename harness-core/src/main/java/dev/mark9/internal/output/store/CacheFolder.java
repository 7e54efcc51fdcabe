package dev.mark9.internal.output.store;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Where Mark9 keeps what it can make again. */
public final class CacheFolder {
    private CacheFolder() {}

    /** It need not exist. It is relative if the user has no home. */
    public static Path path() {
        String given = System.getenv("XDG_CACHE_HOME");
        return (given == null || given.isBlank() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(given))
                .resolve("mark9");
    }

    /** A short name that stands for some texts. */
    public static String nameFor(List<String> texts) {
        return UUID.nameUUIDFromBytes(String.join("\0", texts).getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
    }
}
