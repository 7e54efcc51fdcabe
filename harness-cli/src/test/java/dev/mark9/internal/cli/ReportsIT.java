package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.Labels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Reports, in the programs that read them. */
class ReportsIT extends EndToEnd {
    private static final List<String> AWKWARD = List.of(
            "</script><b>bold",
            "=1+1",
            "a|b",
            "it's \"q\" 100%s\\",
            "`touch ran`",
            "two\nlines",
            "漢字",
            "$(touch ran) @x");

    private void measureAwkwardValues() throws Exception {
        String values = AWKWARD.stream()
                .map(value ->
                        '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"')
                .collect(Collectors.joining(", "));
        Path classes = cli.compile(
                "classes",
                "class B { @Param({" + values + "}) String s; @Benchmark int m() { return s.length(); }"
                        + " static class Swept { @Param({\"`touch ran`'\"}) String s; @Param({\"1\", \"10\"}) int n; @Benchmark @Measure(Mode.LATENCY) int[] m() { return new int[n]; } } }");
        cli.run("run", classes, "--max-time=100ms", "--forks=1", "--json=r.json")
                .expect(0);
    }

    @Test
    void usersTextStaysTextInGnuplotCsvAndMarkdown() throws Exception {
        Cli.require(Cli.onPath("gnuplot"), "gnuplot");
        measureAwkwardValues();
        cli.run("report", "r.json", "--format=gnuplot", "--output=r.gp").expect(0);
        assertThat(cli.exec("gnuplot", "r.gp").await().expect(0).out())
                .contains(
                        "s=&lt;/script>&lt;b>bold",
                        "s=`touch ran`",
                        "s=漢字",
                        "it's \"q\" 100%s\\",
                        "s=two\\nlines",
                        "Swept.m s=`touch ran`'",
                        "n (log scale)");
        assertThat(folder.resolve("ran")).doesNotExist();
        String csv = cli.run("report", "r.json", "--format=csv").expect(0).out();
        assertThat(csv).contains(",'=1+1,", ",\"it's \"\"q\"\" 100%s\\\",", ",\"two\nlines\",", ",漢字,");
        assertThat(cli.run("report", "r.json", "--format=markdown").expect(0).out())
                .contains("a\\|b", "&lt;/script&gt;", "\\`touch ran\\`")
                .doesNotContain("two\n");
        for (String locale : List.of("de", "tr")) {
            cli.jvmArgs.add("-Duser.language=" + locale);
            assertThat(cli.run("report", "r.json", "--format=CSV").expect(0).out())
                    .isEqualTo(csv);
        }
    }

    @Test
    void thePageDrawsSortsFiltersAndKeepsTextAsText() throws Exception {
        measureAwkwardValues();
        cli.run("report", "r.json", "--format=html", "--output=r.html").expect(0);
        try (Browser browser = new Browser(cli, folder.resolve("r.html"))) {
            String names =
                    "[...document.querySelectorAll('#overview tbody tr:not([hidden]) button')].map(each => each.textContent)";
            assertThat(browser.evaluate(names))
                    .extracting(JsonNode::asText)
                    .containsAll(AWKWARD.stream()
                            .map(value -> "B.m s=" + Labels.visible(value))
                            .toList());
            assertThat(browser.evaluate("document.querySelectorAll('b').length").asInt())
                    .isZero();
            assertThat(browser.evaluate("document.querySelector('#overview th').click(); " + names + "[0]")
                            .asText())
                    .isEqualTo("B.m s=`touch ran`");
            assertThat(browser.evaluate(
                            "const box = document.querySelector('input'); box.value = 'swept n=10'; box.oninput(); "
                                    + names))
                    .hasSize(1);
            browser.evaluate("document.querySelector('#overview tbody tr:not([hidden]) button').click()");
            browser.await(
                    "document.querySelector('#case [aria-label^=Latency] canvas') && document.querySelector('#case [aria-label^=Fork] canvas') && document.querySelector('#sweeps canvas')");
            assertThat(browser.evaluate("document.querySelector('#environment pre').textContent")
                            .asText())
                    .startsWith("mark9 run ");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void shardsAreMergedAndAMissingOneIsNoticed() throws Exception {
        Path classes = cli.compile(
                "classes",
                "class B { @Param({\"1\", \"2\"}) int n; @Benchmark @Baseline void a() {} @Benchmark void b() {} }");
        for (int shard = 1; shard <= 3; shard++) {
            cli.run("run", classes, SMOKE, "--shard=" + shard + "/3", "--json=" + shard + ".json")
                    .expect(0);
        }
        JsonNode merged =
                cli.run("report", "3.json", "1.json", "2.json", JSON).expect(0).json();
        assertThat(List.of(
                        merged.get("results").size(), merged.get("comparisons").size()))
                .containsExactly(4, 2);
        Cli.Ended partial = cli.run("report", "1.json", "3.json").expect(2);
        assertThat(partial.err()).contains("lacks shard 2 of 3");
        assertThat(partial.out()).contains("incomplete");
    }

    @Test
    void aHistoryOfJmhsFilesIsReadInOrderGatedAndDrawn() throws Exception {
        Path results = Files.createDirectory(folder.resolve("results"));
        Random random = new Random(4);
        for (int run = 1; run <= 30; run++) {
            double score = (run == 30 ? 600 : run >= 10 ? 800 : 1000) * (1 + 0.01 * random.nextGaussian());
            Files.writeString(
                    results.resolve("build" + run + ".json"),
                    "[{\"benchmark\": \"a.B.m\", \"mode\": \"thrpt\", \"primaryMetric\": {\"score\": " + score
                            + ", \"scoreUnit\": \"ops/s\"}}]");
        }
        assertThat(cli.run("history", results).expect(0).out())
                .containsPattern("step +a.B.m +build9..build10 +\\+2\\d%");
        assertThat(cli.run("history", results, "--gate", "--format=html", "--output=h.html")
                        .expect(1)
                        .err())
                .contains("a.B.m is slower than its history");
        try (Browser browser = new Browser(cli, folder.resolve("h.html"))) {
            browser.await("document.querySelector('#charts canvas')");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void aRunRecordsItsCommitAndLabel() throws Exception {
        Cli.require(Cli.onPath("git"), "git");
        cli.exec("git", "init", "-q").await().expect(0);
        cli.exec(
                        "git",
                        "-c",
                        "user.name=t",
                        "-c",
                        "user.email=t@example.com",
                        "-c",
                        "commit.gpgsign=false",
                        "commit",
                        "-q",
                        "--allow-empty",
                        "-m",
                        "t")
                .await()
                .expect(0);
        JsonNode head = cli.run("run", Cli.SAMPLES, "--include=Planted", SMOKE, JSON, "--label=nightly")
                .expect(0)
                .json()
                .get("run");
        assertThat(head.get("commit").asText())
                .isEqualTo(cli.exec("git", "rev-parse", "HEAD").await().out().strip());
        assertThat(head.get("label").asText()).isEqualTo("nightly");
    }

    @Test
    void profilesNameThePlantedMethodAndLeaveWarmUpOut() throws Exception {
        Cli.require(Cli.onPath("objdump"), "binutils");
        Path classes = cli.compile("classes", """
                class P {
                    long x = 1;
                    @Setup void early() { for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end; ) x += "warm".repeat(99).hashCode(); }
                    @Inlining(Inlining.Policy.NEVER) long planted() { for (int i = 0; i < 2000; i++) x = x * x + i; return x; }
                    @Benchmark long[] m() { long[] made = new long[400]; made[0] = planted(); return made; }
                }""");
        Cli.Ended ended = cli.run(
                        "run",
                        classes,
                        "--max-time=1s",
                        "--forks=1",
                        "--profile=jfr,inlining,asm",
                        JSON,
                        "--json=r.json")
                .expect(0);
        JsonNode profiles = ended.result("m").get("profiles");
        assertThat(profiles.at("/0/rankings")
                        .valueStream()
                        .map(ranking -> ranking.get("shares").fieldNames().next()))
                .satisfiesExactly(
                        hot -> assertThat(hot).isEqualTo("P.planted"),
                        site -> assertThat(site).startsWith("long[] in P.m"),
                        state -> assertThat(state).isEqualTo("running"));
        assertThat(jdk.jfr.consumer.RecordingFile.readAllEvents(
                                folder.resolve(profiles.at("/0/file").asText()))
                        .toString())
                .doesNotContain("P.early");
        assertThat(profiles.at("/1/text").asText()).containsPattern("- P.planted .* not inlined: .*CompileCommand");
        assertThat(profiles.at("/2/text").asText()).containsPattern("\\b(call|bl)");
        cli.run("report", "r.json", "--format=html", "--output=r.html").expect(0);
        try (Browser browser = new Browser(cli, folder.resolve("r.html"))) {
            assertThat(browser.evaluate("document.querySelector('.flame').textContent")
                            .asText())
                    .contains("P.planted");
        }
    }
}
