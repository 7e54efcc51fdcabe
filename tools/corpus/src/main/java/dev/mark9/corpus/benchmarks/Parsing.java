package dev.mark9.corpus.benchmarks;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.StringReader;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;
import org.jsoup.Jsoup;
import org.openjdk.jmh.annotations.*;
import org.yaml.snakeyaml.Yaml;

/** Parsers. Those of HTML, Markdown and YAML are large, and slow to warm up. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class Parsing {
    /** Each benchmark has a state of its own, so that a fork loads only its library. */
    @State(Scope.Thread)
    public static class Json {
        String text = new Gson().toJson(Data.orders(20));
    }

    @State(Scope.Thread)
    public static class Markdown {
        Parser parser = Parser.builder().build();
        HtmlRenderer renderer = HtmlRenderer.builder().build();
        String text = Data.repeat(
                10, "## Part %1$d\n\n*%2$s* and [a link](page%1$d) with `code`.\n\n- %2$s\n- **%2$s**\n\n> %2$s\n\n");
    }

    @State(Scope.Thread)
    public static class Config {
        Yaml yaml = new Yaml();
        String text = yaml.dump(Data.orders(10));
    }

    @State(Scope.Thread)
    public static class Dates {
        DateTimeFormatter format = ISODateTimeFormat.dateTime().withZoneUTC();
        String text = "2021-03-14T15:09:26.535+01:00";
    }

    String html =
            Data.repeat(20, "<div class='row r%1$d'><a href='/item/%1$d'>%2$s</a><p>%2$s &amp; <b>more</b><br></div>");
    String csv = Data.repeat(100, "%1$d,\"%2$s\",19.99,true\r\n");

    @Benchmark
    public Object gson(Json json) {
        return JsonParser.parseString(json.text);
    }

    @Benchmark
    public Object jsoup() {
        return Jsoup.parse(html).select("div.row > a[href]");
    }

    @Benchmark
    public String commonmark(Markdown markdown) {
        return markdown.renderer.render(markdown.parser.parse(markdown.text));
    }

    @Benchmark
    public Object snakeyaml(Config config) {
        return config.yaml.load(config.text);
    }

    @Benchmark
    public Object commonsCsv() throws IOException {
        try (CSVParser parser = CSVFormat.DEFAULT.parse(new StringReader(csv))) {
            return parser.getRecords();
        }
    }

    @Benchmark
    public long jodaTime(Dates dates) {
        return dates.format.parseMillis(dates.text);
    }
}
