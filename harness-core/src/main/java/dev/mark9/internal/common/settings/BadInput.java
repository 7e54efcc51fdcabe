package dev.mark9.internal.common.settings;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Something the user gave is wrong. The message is complete: it names the offender, the rule and the fix. */
public final class BadInput extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The cause of the error for a file that holds no result at all. */
    public static final class EmptyFile extends Exception {
        private static final long serialVersionUID = 1;
    }

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }

    /** A failure to read or write, with the system's reason in plain words. */
    public static BadInput io(String what, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "no such file or folder"
                : cause instanceof AccessDeniedException
                        ? "permission denied"
                        : cause instanceof FileSystemException system && system.getReason() != null
                                ? system.getReason()
                                : String.valueOf(cause.getMessage());
        return new BadInput(what + ": " + reason + ".", cause);
    }
}
