package dev.mark9.internal.common.data;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** The CRC-32 of some texts or bytes. Result files and journals hold such sums, so the way they are made must not change. */
public final class Checksum {
    private Checksum() {}

    public static long of(byte[] bytes) {
        return of(Stream.of(bytes));
    }

    public static long of(Stream<byte[]> parts) {
        CRC32 sum = new CRC32();
        parts.forEachOrdered(sum::update);
        return sum.getValue();
    }

    public static long of(Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.getChecksum().getValue();
        }
    }

    /** In hexadecimal. */
    public static String ofTexts(Stream<String> texts) {
        return Long.toHexString(of(texts.map(text -> text.getBytes(StandardCharsets.UTF_8))));
    }
}
