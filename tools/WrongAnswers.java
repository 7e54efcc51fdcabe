import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.*;
import com.google.common.hash.Hashing;
import com.google.gson.*;
import dev.mark9.*;
import java.io.*;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;

/** Twenty benchmarks, each of which makes a small mistake if the system property {@code wrong} is true. */
public class WrongAnswers {
    private final boolean wrong = Boolean.getBoolean("wrong");
    private final int one = wrong ? 1 : 0;
    private final String json = "{\"orders\": [" + "{\"id\": 1, \"tags\": [\"a\"]},".repeat(300)
            + "{\"id\": 2, \"tags\": [\"" + (wrong ? "b" : "c") + "\"]}]}";
    private final ObjectMapper mapper = new ObjectMapper();
    private final int[] buffer = new int[100];

    record Order(int id, List<String> tags, double total) {}

    @Benchmark
    public int offByOne() {
        return IntStream.range(0, 100 + one).sum();
    }

    @Benchmark
    public double lostPrecision() {
        return wrong ? (float) Math.sqrt(2) : Math.sqrt(2);
    }

    @Benchmark
    public String lastCharacter() {
        return "x".repeat(300_000) + one;
    }

    @Benchmark
    public byte[] lastByte() {
        byte[] bytes = new byte[100_000];
        bytes[bytes.length - 1] = (byte) one;
        return bytes;
    }

    @Benchmark
    public Object order() {
        return Stream.of("b", "a", "A")
                .sorted(wrong ? String.CASE_INSENSITIVE_ORDER : Comparator.<String>naturalOrder())
                .toList();
    }

    @Benchmark
    public Object droppedElement() {
        return IntStream.range(one, 5000).boxed().collect(Collectors.toSet());
    }

    @Benchmark
    public Object nestedField() {
        return List.of(new Order(1, List.of("a"), 2.5), new Order(2, List.of("a", "b"), 2.5 + one / 100.0));
    }

    @Benchmark
    public Object nullForEmpty() {
        return wrong ? null : List.of();
    }

    @Benchmark
    public void consumed(Blackhole sink) {
        for (int i = 0; i < 100; i++) {
            sink.consume(i == 70 ? i + one : i);
        }
    }

    @Benchmark
    public void leftInTheState() {
        Arrays.fill(buffer, 7 + one);
    }

    @Benchmark
    public Object jacksonTree() throws IOException {
        return mapper.readTree(json);
    }

    @Benchmark
    public Object gsonTree() {
        return JsonParser.parseString(json);
    }

    @Benchmark
    public Object jsoupDocument() {
        return org.jsoup.Jsoup.parse("<p>a<b class=" + (wrong ? "x" : "y") + ">c</b>");
    }

    @Benchmark
    public Object markdown() {
        return org.commonmark.parser.Parser.builder().build().parse("#".repeat(1 + one) + " Title\n\nText");
    }

    @Benchmark
    public Object multimap() {
        return ImmutableListMultimap.of("a", 1, "a", 2 + one);
    }

    @Benchmark
    public Object bitmap() {
        return org.roaringbitmap.RoaringBitmap.bitmapOf(1, 70_000, 900_000 + one);
    }

    @Benchmark
    public Object date() {
        return new org.joda.time.LocalDate(2020, 2, 28).plusDays(1 + one);
    }

    @Benchmark
    public Object rounding() {
        return new BigDecimal("2.345")
                .setScale(2, wrong ? java.math.RoundingMode.HALF_EVEN : java.math.RoundingMode.HALF_UP);
    }

    @Benchmark
    public Object hash() {
        return Hashing.sha256().hashString("é", wrong ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
    }

    @Benchmark
    public Object byteOrder() {
        return ByteBuffer.allocate(8)
                .order(wrong ? java.nio.ByteOrder.LITTLE_ENDIAN : java.nio.ByteOrder.BIG_ENDIAN)
                .putLong(1)
                .flip();
    }
}
