package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Headless Chromium with one page open, driven through its DevTools protocol. */
final class Browser implements AutoCloseable, WebSocket.Listener {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final List<String> complaints = new ArrayList<>();
    private WebSocket socket;
    private String session;
    private int requests;

    Browser(Cli cli, Path page) throws Exception {
        Cli.require(Cli.onPath("chromium"), "chromium");
        Cli.Started started = cli.exec(
                "chromium",
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-port=0",
                "--user-data-dir=" + Files.createTempDirectory(cli.folder, "browser"));
        process = started.process();
        try {
            String address = started.awaitError("ws://\\S+(?=\\s)");
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(URI.create(address), this)
                    .get();
            String target = call("Target.createTarget", Map.of("url", "about:blank"))
                    .get("targetId")
                    .asText();
            session = call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                    .get("sessionId")
                    .asText();
            call("Runtime.enable", Map.of());
            call("Log.enable", Map.of());
            call("Page.navigate", Map.of("url", page.toUri().toString()));
            await("document.body?.dataset.ready");
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    JsonNode evaluate(String script) throws Exception {
        JsonNode answer = call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
        assertThat(answer.has("exceptionDetails")).as(answer.toString()).isFalse();
        return answer.at("/result/value");
    }

    void await(String condition) throws Exception {
        for (int tries = 0; !evaluate("Boolean(" + condition + ")").asBoolean(); tries++) {
            assertThat(tries).as("%s, after %s", condition, complaints).isLessThan(600);
            Thread.sleep(100);
        }
    }

    /** Errors that scripts threw, and whatever the page's policy blocked. */
    List<String> complaints() {
        return complaints;
    }

    private JsonNode call(String method, Map<String, Object> params) throws Exception {
        Map<String, Object> request = new HashMap<>(Map.of("id", ++requests, "method", method, "params", params));
        if (session != null) {
            request.put("sessionId", session);
        }
        socket.sendText(JSON.writeValueAsString(request), true).get();
        while (true) {
            JsonNode message = JSON.readTree(Objects.requireNonNull(messages.poll(2, TimeUnit.MINUTES), method));
            if (message.path("id").asInt() == requests) {
                return message.path("result");
            } else if (message.path("method").asText().matches("Runtime.exceptionThrown|Log.entryAdded")) {
                complaints.add(message.toString());
            }
        }
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            messages.add(partial.toString());
            partial.setLength(0);
        }
        return WebSocket.Listener.super.onText(from, text, last);
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        all.forEach(Cli::awaitEnd);
    }
}
