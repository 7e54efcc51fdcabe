package dev.mark9.internal.fork.worker.monitor;

import java.io.File;

/** The one way to Linux's {@code /proc} and {@code /sys}. Any other system gives no such file, even one that has a folder of that name, as Wine does. */
public final class SystemFiles {
    /** The environment variable that has Mark9 do without them on Linux too, and without a shell. */
    public static final String PLAIN = "MARK9_PLAIN_SYSTEM";

    private static final boolean VISIBLE = "Linux".equals(System.getProperty("os.name"))
            && System.getenv(PLAIN) == null
            && new File("/proc/self/io").canRead();

    private SystemFiles() {}

    public static boolean areVisible() {
        return VISIBLE;
    }

    /** The file at a path below the root; where they are not visible, one that does not exist. */
    public static File get(String path) {
        return new File(VISIBLE ? "/" : System.getProperty("java.home").concat("/no-system-files"), path);
    }
}
