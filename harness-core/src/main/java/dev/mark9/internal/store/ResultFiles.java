package dev.mark9.internal.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.settings.BadInput;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Reads result files, Mark9's and JMH's. */
public final class ResultFiles {
    public static final long MAX_BYTES = 512L << 20;

    private ResultFiles() {}

    /**
     * Reads a result file.
     *
     * @throws BadInput if it is missing, too large, cut short, of another kind, or from a later format
     */
    public static RunData read(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new BadInput(file + " is a folder, not a result file.");
            } else if (Files.size(file) > MAX_BYTES) {
                throw new BadInput(
                        file + " is larger than the " + (MAX_BYTES >> 20) + " MiB that a result file may be.");
            }
            try (JsonParser parser = Json.MAPPER.createParser(TextFiles.open(file))) {
                if (parser.nextToken() == JsonToken.START_ARRAY) {
                    return JmhFile.read(
                            file,
                            Json.MAPPER
                                    .reader()
                                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                                    .readTree(parser));
                }
            }
            checkVersion(file);
            try (Reader in = TextFiles.open(file)) {
                RunData run = Json.MAPPER
                        .readerFor(RunData.class)
                        .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readValue(in);
                return Soundness.check(file, run);
            }
        } catch (JsonProcessingException e) {
            throw malformed(file, e);
        } catch (CharacterCodingException e) {
            throw new BadInput(file + " is not a result file: it is not UTF-8 or UTF-16 text.", e);
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + file, e);
        }
    }

    /** Looks for the version before anything else is read, since a later format may mean anything by the rest. */
    private static void checkVersion(Path file) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(TextFiles.open(file))) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                for (String field; (field = parser.nextFieldName()) != null; parser.skipChildren()) {
                    if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && field.equals("formatVersion")) {
                        checkVersion(file, parser.getIntValue());
                        return;
                    }
                }
            }
        }
        throw new BadInput(file + " is not a Mark9 result file: it has no formatVersion.");
    }

    static void checkVersion(Path file, int version) {
        if (version < 1 || version > RunData.FORMAT_VERSION) {
            throw new BadInput(file + " has format version " + version + ", and this Mark9 reads up to "
                    + RunData.FORMAT_VERSION + ". Use a newer Mark9.");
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
