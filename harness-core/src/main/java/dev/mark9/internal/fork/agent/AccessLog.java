package dev.mark9.internal.fork.agent;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** What the JDK's instrumented methods call. Each access is written once, at once, as its kind, a name and a NUL. */
public final class AccessLog {
    /** A class or a resource was looked for, by its name on the class path. */
    public static final char NAME = 'N';
    /** A file was opened, or loaded as a native library. */
    public static final char FILE = 'F';
    /** A file was opened for random access, as class loaders open jars. */
    public static final char SEEKABLE = 'S';
    /** A folder or an archive was listed. */
    public static final char LISTING = 'L';

    public static final char PROCESS = 'P';
    /** The agent has put every hook in place. */
    public static final char READY = 'R';

    private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();
    private static volatile @Nullable OutputStream out;

    private AccessLog() {}

    static void open(String file) throws IOException {
        out = new FileOutputStream(file);
    }

    /** It runs inside class loading, so it uses no lambda and no {@code +} on strings, which load classes. */
    public static void note(@Nullable Object what, char kind) throws IOException {
        String name = what instanceof ZipFile archive ? archive.getName() : String.valueOf(what);
        boolean isFile = kind == FILE || kind == SEEKABLE || kind == LISTING;
        String entry = String.valueOf(kind).concat(isFile ? new File(name).getAbsolutePath() : name);
        OutputStream log = out;
        if (log != null && SEEN.add(entry)) {
            log.write(entry.concat("\0").getBytes(StandardCharsets.UTF_8));
        }
    }
}
