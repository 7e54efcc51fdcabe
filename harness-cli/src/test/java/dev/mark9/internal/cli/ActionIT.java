package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** The Action as action.yml defines it, in a shallow checkout, for each kind of event. Others have merged since the branch began. */
class ActionIT extends EndToEnd {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{(.*?)}}");

    private final Map<String, String> context = new HashMap<>(Map.of("github.event.repository.default_branch", "main"));
    private Repository origin;
    private String start;
    private String first;
    private String head;
    private String others;

    @BeforeEach
    void makeOrigin() throws Exception {
        origin = new Repository(cli);
        origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
        start = commit("start");
        origin.git("checkout", "-qb", "change");
        first = commit("first");
        head = commit("second");
        origin.git("checkout", "-q", "main");
        others = commit("others");
    }

    private String commit(String file) throws Exception {
        origin.write(file, file);
        return origin.commit(file);
    }

    private String merge(String into, String commit) throws Exception {
        origin.git("checkout", "-q", into);
        origin.git("merge", "-q", "--no-ff", "-m", "Merge", commit);
        return origin.git("rev-parse", "HEAD");
    }

    private void pullRequest(String of) {
        context.putAll(Map.of("github.event.pull_request.base.sha", start, "github.event.pull_request.head.sha", of));
        cli.environment.put("GITHUB_BASE_REF", "main");
    }

    /** The expressions of action.yml are names joined by ||. */
    private String evaluate(String text) {
        return EXPRESSION
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Stream.of(found.group(1).split("\\|\\|", -1))
                                .map(name -> context.getOrDefault(name.strip(), ""))
                                .filter(value -> !value.isEmpty())
                                .findFirst()
                                .orElse("")));
    }

    /** Checks a commit out as actions/checkout does, and runs the step with this script as mark9. */
    private Cli.Ended step(String commit, String script) throws Exception {
        cli.directory = Files.createTempDirectory(folder, "checkout");
        origin.git("init", "-q");
        origin.git("remote", "add", "origin", origin.root.toUri().toString());
        origin.git("fetch", "-q", "--depth=1", "origin", commit);
        origin.git("checkout", "-q", commit);
        return run("mark9", script);
    }

    private Cli.Ended run(String id, String script) throws Exception {
        JsonNode action = new ObjectMapper().valueToTree(new Yaml().load(Manual.text("action.yml")));
        action.get("inputs")
                .properties()
                .forEach(input -> context.putIfAbsent(
                        "inputs." + input.getKey(),
                        evaluate(input.getValue().get("default").asText())));
        JsonNode step = action.at("/runs/steps")
                .valueStream()
                .filter(each -> each.path("id").asText().equals(id))
                .findFirst()
                .orElseThrow();
        step.get("env")
                .properties()
                .forEach(variable -> cli.environment.put(
                        variable.getKey(), evaluate(variable.getValue().asText())));
        Path mark9 = Files.writeString(folder.resolve("mark9"), "#!/bin/sh\n" + script);
        assertThat(mark9.toFile().setExecutable(true)).isTrue();
        cli.environment.putAll(Map.of(
                "MARK9", mark9.toString(),
                "RUNNER_TEMP", folder.toString(),
                "GITHUB_ACTION_PATH", Manual.ROOT.toString(),
                "GITHUB_OUTPUT", folder.resolve("output").toString(),
                "GITHUB_STEP_SUMMARY", folder.resolve("summary").toString()));
        return cli.exec("sh", "-c", step.get("run").asText()).await();
    }

    /** The files that are taken for the change. */
    private List<String> judged(String commit) throws Exception {
        return step(commit, "git diff --name-only \"${2#--base=}...HEAD\"")
                .expect(0)
                .out()
                .lines()
                .toList();
    }

    @Test
    void aPullRequestIsItsMergeAgainstTheTipThatItWasMergedInto() throws Exception {
        pullRequest(head);
        String merged = merge(others, head);
        merge("main", head);
        assertThat(judged(merged)).containsExactly("first", "second");
    }

    @Test
    void theHeadOfAPullRequestIsNotBlamedForWhatItHasMergedIn() throws Exception {
        String updated = merge("change", others);
        pullRequest(updated);
        assertThat(judged(updated)).containsExactly("first", "second");
    }

    @Test
    void aPullRequestWhoseCommitIsNotCheckedOutIsRefused() throws Exception {
        pullRequest(head);
        assertThat(step(others, "exit 0").expect(2).err()).contains("does not hold the pull request's commit");
    }

    @Test
    void aMergeGroupIsComparedWithItsBase() throws Exception {
        context.put("github.event.merge_group.base_sha", others);
        assertThat(judged(merge(others, head))).containsExactly("first", "second");
    }

    @Test
    void aPushIsComparedWithWhatWasThereBefore() throws Exception {
        context.put("github.event.before", first);
        assertThat(judged(head)).containsExactly("second");
    }

    @Test
    void soIsAPushToTheDefaultBranch() throws Exception {
        context.put("github.event.before", start);
        assertThat(judged(commit("later"))).containsExactly("later", "others");
    }

    @Test
    void aPushThatMergesTheDefaultBranchInIsNotBlamedForThat() throws Exception {
        context.put("github.event.before", head);
        assertThat(judged(merge("change", others))).containsExactly("first", "second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"new branch", "forced push", "on demand"})
    void aBranchWithNoCommitBeforeItIsComparedWithTheDefaultBranch(String event) throws Exception {
        context.put(
                "github.event.before",
                Map.of("new branch", "0".repeat(40), "forced push", "1".repeat(40))
                        .getOrDefault(event, ""));
        assertThat(judged(head)).containsExactly("first", "second");
    }

    @Test
    void aScheduledRunJudgesTheLastCommit() throws Exception {
        assertThat(judged(others)).containsExactly("others");
    }

    @Test
    void aBaseThatIsGivenIsUsed() throws Exception {
        pullRequest(head);
        context.put("inputs.base", first);
        assertThat(judged(head)).containsExactly("second");
    }

    @Test
    void aCommitIsNotComparedWithItself() throws Exception {
        context.put("inputs.base", "change");
        assertThat(step(head, "exit 0").expect(2).err()).contains("compared with itself");
    }

    @Test
    void itRunsUnitTests() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        String library =
                "package p; public class Lib { public static int sum() { int sum = 0; for (int i = 0; i < %d; i++) sum += i; return sum; } }";
        origin.write("pom.xml", UnitTestsIT.POM);
        origin.write("src/main/java/p/Lib.java", library.formatted(1000));
        origin.write(
                "src/test/java/p/LibTest.java",
                "package p; class LibTest { @org.junit.jupiter.api.Test void sums() { Lib.sum(); } }");
        origin.commit("Tests");
        origin.git("checkout", "-qb", "slow");
        origin.write("src/main/java/p/Lib.java", library.formatted(9000));
        String slow = origin.commit("Slower");
        pullRequest(slow);
        context.put("inputs.options", "--tests --work-only");

        assertThat(step(slow, "exec " + Cli.shellCommand() + " \"$@\"")
                        .expect(1)
                        .out())
                .contains("::error file=src/main/java/p/Lib.java,line=1,title=Mark9::");

        assertThat(folder.resolve("summary")).content(StandardCharsets.UTF_8).startsWith("**Regression");
    }

    @Test
    void aRunOnDemandChecksThePullRequestOutAsItWouldBeMerged() throws Exception {
        origin.git("update-ref", "refs/pull/7/merge", merge(others, head));
        context.put("inputs.pull-request", "7");
        assertThat(judged(others)).containsExactly("first", "second");
    }

    /** A stand-in for GitHub's API, with a comment of someone else's that has copied the mark of any earlier one. */
    private static final class Api implements HttpHandler {
        final List<String> bodies = new ArrayList<>();
        final List<String> writes = new ArrayList<>();
        boolean readOnly;

        @Override
        public synchronized void handle(HttpExchange exchange) throws IOException {
            ObjectMapper json = new ObjectMapper();
            String path = exchange.getRequestURI().getPath();
            boolean reads = exchange.getRequestMethod().equals("GET");
            boolean allowed =
                    "Bearer secret".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                            && !path.equals("/user")
                            && (reads || !readOnly);
            if (allowed && !reads) {
                writes.add(exchange.getRequestMethod() + " " + path);
                bodies.add(json.readTree(exchange.getRequestBody()).get("body").asText());
            }
            byte[] answer = json.writeValueAsBytes(bodies.stream()
                    .limit(1)
                    .flatMap(body -> Stream.of(
                            Map.of("id", 41, "body", body, "user", Map.of("type", "Bot")),
                            Map.of("id", 42, "body", body, "user", Map.of("type", "User"))))
                    .toList());
            exchange.sendResponseHeaders(allowed ? 200 : 403, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        }
    }

    @Test
    void oneCommentIsKeptUpToDateAndAReadOnlyTokenFailsNothing() throws Exception {
        Cli.require(Cli.onPath("curl") && Cli.onPath("jq"), "curl and jq");
        Api api = new Api();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", api);
        server.start();
        try {
            context.putAll(Map.of(
                    "github.token",
                    "secret",
                    "github.event.pull_request.number",
                    "7",
                    "steps.mark9.outputs.folder",
                    folder.toString()));
            cli.environment.putAll(Map.of(
                    "GITHUB_API_URL",
                    "http://localhost:" + server.getAddress().getPort(),
                    "GITHUB_REPOSITORY",
                    "o/r",
                    "no_proxy",
                    "localhost"));
            for (String report : List.of("**Regression** \"$(id)\" ±", "**No regression**")) {
                Files.writeString(folder.resolve("summary.md"), report);
                assertThat(run("comment", "").expect(0).out()).isEmpty();
                assertThat(api.bodies).last().asString().endsWith(report);
            }
            assertThat(api.writes)
                    .containsExactly("POST /repos/o/r/issues/7/comments", "PATCH /repos/o/r/issues/comments/41");
            api.readOnly = true;
            assertThat(run("comment", "").expect(0).out()).contains("The report is in the job's summary");
        } finally {
            server.stop(0);
        }
    }
}
