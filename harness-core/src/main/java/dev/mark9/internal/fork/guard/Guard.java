package dev.mark9.internal.fork.guard;

import java.io.File;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses what a grown input must never lead to. Such a text can be a path, an address or a command. This guards against accidents, and
 * not against code that means to get round it.
 */
public final class Guard {
    /** What a guarded method does with its receiver and its arguments. */
    public enum Rule {
        /** It is refused whatever they are. */
        NEVER,
        /** It changes the files that they name. */
        CHANGES,
        /** It changes the last of those. */
        CHANGES_LAST,
        /** It opens one, as a set of options or a mode says. */
        OPENS,
        /** It loads a native library for the class among them. */
        LOADS,
        /** It ends the JVM or another process, which only Mark9's own threads may. */
        ENDS,
        /** It starts a thread. */
        STARTS_THREAD
    }

    /** The mode in which a {@code RandomAccessFile} only reads. */
    private static final int READ_ONLY = 1;

    private static volatile @Nullable Path folder;
    private static volatile @Nullable Thread alone;
    private static volatile boolean refused;

    private Guard() {}

    /** From now on files may be changed only in this folder, which has no links. */
    public static void arm(Path own) {
        folder = own.toAbsolutePath();
    }

    /** Keeps a thread from starting others, whose work and memory nothing would bound. */
    public static void keepAlone(Thread thread) {
        alone = thread;
    }

    /** Whether anything has been refused since this was last asked. */
    public static boolean takeRefusal() {
        boolean any = refused;
        refused = false;
        return any;
    }

    /** What each guarded method calls first. */
    @SuppressWarnings("ReferenceEquality")
    public static void check(@Nullable Object receiver, @Nullable Object[] arguments, Rule rule, String method) {
        Path own = folder;
        if (own == null) {
            return;
        }
        boolean allowed = switch (rule) {
            case NEVER -> false;
            case CHANGES -> areWithin(files(receiver, arguments), own);
            case CHANGES_LAST -> areWithin(files(null, new @Nullable Object[] {arguments[1]}), own);
            case OPENS -> !writes(arguments[1]) || areWithin(files(null, arguments), own);
            case LOADS ->
                arguments[0] instanceof Class<?> type
                        && (type.getClassLoader() == null
                                || type.getClassLoader() == ClassLoader.getPlatformClassLoader());
            case ENDS -> Thread.currentThread().getName().startsWith("mark9-");
            case STARTS_THREAD -> Thread.currentThread() != alone;
        };
        if (!allowed && !isCounterAtWork()) {
            refused = true;
            throw new SecurityException("Mark9 refuses ".concat(method).concat(" while it grows inputs"));
        }
    }

    private static List<File> files(@Nullable Object receiver, @Nullable Object[] arguments) {
        List<File> files = new ArrayList<>();
        if (receiver instanceof File file) {
            files.add(file);
        }
        for (Object argument : arguments) {
            // A text is a path only as the first argument. Later ones are modes and the names of attributes.
            if (argument instanceof File
                    || argument instanceof Path
                    || (argument instanceof String && files.isEmpty())) {
                files.add(new File(argument instanceof File file ? file.getPath() : argument.toString()));
            }
        }
        return files;
    }

    /** A step upwards could leave the folder by way of a link outside it. */
    private static boolean areWithin(List<File> files, Path own) {
        for (File file : files) {
            String path = file.getAbsolutePath().concat(File.separator);
            if (!path.startsWith(own.toString().concat(File.separator)) || path.contains(File.separator.concat(".."))) {
                return false;
            }
        }
        return true;
    }

    private static boolean writes(@Nullable Object how) {
        if (how instanceof Set<?> options) {
            for (Object option : options) {
                if (option != StandardOpenOption.READ && option != LinkOption.NOFOLLOW_LINKS) {
                    return true;
                }
            }
            return false;
        }
        return !Integer.valueOf(READ_ONLY).equals(how);
    }

    /** The counting agent keeps the classes that it has instrumented in a folder of Mark9's. */
    private static boolean isCounterAtWork() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals("dev.mark9.internal.fork.counter.CountingAgent")) {
                return frame.getMethodName().equals("instrumented");
            }
        }
        return false;
    }
}
