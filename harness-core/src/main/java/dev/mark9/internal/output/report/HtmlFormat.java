package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.output.store.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/**
 * One page that needs nothing else. Its content is a JSON model that a script draws, only ever as text nodes; a policy
 * in the page lets no other script run and nothing be fetched.
 */
final class HtmlFormat {
    private static final List<String> SCRIPTS =
            List.of("uPlot.iife.min.js", "dom.js", "charts.js", "flame.js", "case.js", "change.js", "page.js");

    private HtmlFormat() {}

    static void write(String title, Map<String, Object> model, Writer out) throws IOException {
        StringJoiner scripts = new StringJoiner("\n", "/* uPlot:\n" + resource("LICENSE") + "*/\n", "");
        for (String name : SCRIPTS) {
            scripts.add(resource(name));
        }
        String script = scripts.toString();
        out.write("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
                <title>%s</title>
                <style>%s%s</style>
                <main><h1>%2$s</h1><noscript>This report needs JavaScript.</noscript></main>
                """.formatted(sha256(script), title, resource("uPlot.min.css"), resource("report.css")));
        out.write("<script type=\"application/json\" id=\"model\">");
        Json.writeEmbedded(model, out);
        out.write("</script>\n<script>" + script + "</script>\n</html>\n");
    }

    /** A page's blocks, for the model. */
    static List<Object> blocks(Page page) {
        return page.blocks.stream()
                .<Object>map(block -> {
                    if (block instanceof Page.Table table) {
                        return Map.of(
                                "header", table.header(),
                                "left",
                                        IntStream.range(0, table.header().size())
                                                .mapToObj(table::isLeft)
                                                .toList(),
                                "rows",
                                        table.rows().stream()
                                                .map(row -> Map.of(
                                                        "cells",
                                                        row.cells().stream()
                                                                .map(Labels::visible)
                                                                .toList(),
                                                        "tone",
                                                        row.tone()))
                                                .toList());
                    }
                    return block instanceof Page.Verbatim verbatim
                            ? Map.of("title", verbatim.title(), "text", verbatim.text())
                            : Map.of("lines", ((Page.Paragraph) block).lines());
                })
                .toList();
    }

    /** A part of the model that the page unpacks only when it is shown. */
    static String packed(Object part) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes), StandardCharsets.UTF_8)) {
            Json.writeEmbedded(part, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** With the line ends that a browser's parser gives it, which the policy's hash is of. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlFormat.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        }
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("Every JVM has SHA-256", e);
        }
    }
}
