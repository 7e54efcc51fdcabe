package dev.mark9.internal.output.store;

import dev.mark9.internal.common.settings.BadInput;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Replaces a file whole or not at all. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Writes a file's text. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /**
     * Makes sure, before any time is spent measuring, that the file can be written.
     *
     * @throws BadInput if it cannot
     */
    public static void check(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInput("Cannot write " + file + ": it is a folder.");
        } else if (Files.exists(file) && !Files.isWritable(file)) {
            throw new BadInput("Cannot write " + file + ": permission denied.");
        }
        try {
            if (!isSpecial(file)) {
                Files.delete(Files.createFile(temporary(target(file))));
            }
        } catch (FileAlreadyExistsException e) {
            throw new BadInput("Cannot write " + file + ": " + e.getFile() + " is not a folder.", e);
        } catch (IOException e) {
            throw BadInput.io("Cannot write " + file, e);
        }
    }

    /**
     * Writes the file as UTF-8.
     *
     * @throws BadInput if it cannot; an older file is then untouched
     */
    public static void write(Path file, Content content) {
        try {
            if (isSpecial(file)) {
                try (Writer out = Files.newBufferedWriter(file)) {
                    content.writeTo(out);
                }
                return;
            }
            Path target = target(file);
            Path temporary = temporary(target);
            try {
                try (FileOutputStream stream = new FileOutputStream(temporary.toFile());
                        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8))) {
                    content.writeTo(out);
                    out.flush();
                    stream.getFD().sync();
                }
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot write " + file, e);
        }
    }

    /** A device or a pipe, which must be written to and never replaced. */
    static boolean isSpecial(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static Path target(Path file) throws IOException {
        if (Files.exists(file)) {
            return file.toRealPath();
        }
        Path absolute = file.toAbsolutePath();
        Path folder = Objects.requireNonNull(absolute.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return absolute;
    }

    private static Path temporary(Path target) {
        return target.resolveSibling(".mark9-" + UUID.randomUUID() + ".tmp");
    }
}
