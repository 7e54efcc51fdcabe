package dev.mark9.internal.output.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.jmh.JmhCsv;
import dev.mark9.internal.define.jmh.JmhFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Reads result files, Mark9's and JMH's. */
public final class ResultFiles {

    /** More than the white space before a file's first word, or the header of JMH's CSV up to its first delimiter. */
    private static final int HEAD_CHARS = 4096;

    private ResultFiles() {}

    /**
     * Reads a result file, or a pipe.
     *
     * @throws BadInput if it is missing, empty, cut short, of another kind, or from a later format
     */
    public static RunData read(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInput(file + " is a folder, not a result file.");
        }
        try (BufferedReader in = TextFiles.open(file)) {
            String head = peek(in);
            ObjectReader json = Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
            if (head.isEmpty()) {
                throw new BadInput(file + " is empty.", new BadInput.EmptyFile());
            } else if (head.startsWith("[")) {
                return JmhFile.read(file, json.readTree(in), "json");
            } else if (JmhCsv.isHeader(head)) {
                return JmhFile.read(file, JmhCsv.entries(file, head, in), "csv");
            } else if (!head.startsWith("{")) {
                throw new BadInput(
                        file
                                + " is not a result file: it is not valid JSON, and does not begin with the header of JMH's CSV.");
            } else if (Files.isRegularFile(file)) {
                checkVersion(file);
            }
            RunData run = json.forType(RunData.class).readValue(in);
            checkVersion(file, run.formatVersion());
            return ResultValidator.check(file, run);
        } catch (JsonProcessingException e) {
            throw malformed(file, e);
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + file, e);
        }
    }

    private static String peek(BufferedReader in) throws IOException {
        in.mark(HEAD_CHARS);
        StringBuilder head = new StringBuilder();
        for (int next; head.length() < HEAD_CHARS - 1 && (next = in.read()) >= 0; ) {
            head.append((char) next);
        }
        in.reset();
        return head.toString().strip();
    }

    /** Looks for the version before anything else is read, since a later format may mean anything by the rest. */
    private static void checkVersion(Path file) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(TextFiles.open(file))) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                for (String field; (field = parser.nextFieldName()) != null; parser.skipChildren()) {
                    // Programs that hold every number as a double write 1.0.
                    if (parser.nextToken().isNumeric() && field.equals("formatVersion")) {
                        checkVersion(file, parser.getDoubleValue());
                        return;
                    }
                }
            }
        }
        checkVersion(file, 0);
    }

    static void checkVersion(Path file, double version) {
        if (version == 0) {
            throw new BadInput(file + " is not a Mark9 result file: it has no formatVersion.");
        } else if (version < 1 || version > RunData.FORMAT_VERSION) {
            throw new BadInput(file + " has format version " + Units.plain(Math.min(version, Integer.MAX_VALUE))
                    + ", and this Mark9 reads up to " + RunData.FORMAT_VERSION + ". Use a newer Mark9.");
        }
    }

    static BadInput malformed(Path file, JsonProcessingException e) {
        String line = e.getLocation() == null ? "" : " (line " + e.getLocation().getLineNr() + ")";
        String message = String.valueOf(e.getOriginalMessage());
        String why;
        if (message.contains("end-of-input")) {
            why = "it is cut short";
        } else if (message.contains("nesting depth")) {
            why = "it nests deeper than " + Json.MAX_NESTING + " levels";
        } else if (e.getCause() instanceof NullPointerException) {
            why = "a field is missing";
        } else if (e instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            why = "the value of "
                    + mapping.getPath().stream()
                            .map(step -> step.getFieldName() != null
                                    ? step.getFieldName()
                                    : Integer.toString(step.getIndex()))
                            .collect(Collectors.joining("."))
                    + " is wrong";
        } else {
            why = "it is not valid JSON";
        }
        return new BadInput(file + " is not a readable result file: " + why + line + ".", e);
    }
}
