package dev.mark9.internal.store;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
public final class TextFiles {
    private TextFiles() {}

    public static BufferedReader open(Path file) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(file));
        try {
            in.mark(2);
            int first = in.read();
            int second = in.read();
            in.reset();
            Charset charset = (first == 0xFF && second == 0xFE) || (first > 0 && second == 0)
                    ? StandardCharsets.UTF_16LE
                    : (first == 0xFE && second == 0xFF) || (first == 0 && second > 0)
                            ? StandardCharsets.UTF_16BE
                            : StandardCharsets.UTF_8;
            // A decoder of its own reports bytes that are not text, instead of replacing them in silence.
            BufferedReader reader = new BufferedReader(new InputStreamReader(in, charset.newDecoder()));
            reader.mark(1);
            if (reader.read() != 0xFEFF) {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
