package dev.mark9.internal.output.store;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
public final class TextFiles {
    private TextFiles() {}

    /** Bytes that are not text become U+FFFD. */
    public static BufferedReader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            IOContext context = new IOContext(
                    StreamReadConstraints.defaults(),
                    StreamWriteConstraints.defaults(),
                    ErrorReportConfiguration.defaults(),
                    new BufferRecycler(),
                    ContentReference.unknown(),
                    true);
            ByteSourceJsonBootstrapper jackson = new ByteSourceJsonBootstrapper(context, in);
            jackson.detectEncoding();
            return new BufferedReader(jackson.constructReader());
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
