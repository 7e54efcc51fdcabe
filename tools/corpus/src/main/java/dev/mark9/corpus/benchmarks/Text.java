package dev.mark9.corpus.benchmarks;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.openjdk.jmh.annotations.*;

/** Regular expressions, string algorithms and compression. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class Text {
    /** A compiled pattern. */
    @State(Scope.Thread)
    public static class Regex {
        Pattern pattern = Pattern.compile("(\\w+) (\\d+) (\\w+)|ware(house|s)");
    }

    @State(Scope.Thread)
    public static class Lz4 {
        LZ4Compressor compressor = LZ4Factory.safeInstance().fastCompressor();
    }

    String prose = Data.text(6, 100);
    String first = Data.text(7, 12);
    String second = Data.text(8, 12);
    String markup = Data.repeat(5, "<p id=\"%1$d\">%2$s & caf\u00e9</p>");
    byte[] bytes = Data.bytes(4000);

    @Benchmark
    public int re2j(Regex regex) {
        int found = 0;
        for (Matcher matcher = regex.pattern.matcher(prose); matcher.find(); ) {
            found += matcher.end();
        }
        return found;
    }

    @Benchmark
    public Integer levenshtein() {
        return LevenshteinDistance.getDefaultInstance().apply(first, second);
    }

    @Benchmark
    public String escapeHtml() {
        return StringEscapeUtils.escapeHtml4(markup);
    }

    @Benchmark
    public byte[] lz4(Lz4 lz4) {
        return lz4.compressor.compress(bytes);
    }

    @Benchmark
    public int bzip2() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new BZip2CompressorOutputStream(packed, 1)) {
            out.write(bytes);
        }
        return packed.size();
    }
}
