package dev.mark9.internal.define.jmh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.mark9.internal.common.settings.BadInput;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads JMH's CSV into the entries of its JSON, as far as it has them: a score and its error, but no iterations. */
public final class JmhCsv {
    private static final Pattern HEADER = Pattern.compile("\"?Benchmark\"?([,;\t])");
    private static final String PARAM = "Param: ";
    /** What Mark9 writes before a value that a spreadsheet would take for a formula. */
    private static final String FORMULA_GUARD = "^'(?=\\s*[=+@-])";

    private JmhCsv() {}

    public static boolean isHeader(String head) {
        return HEADER.matcher(head).lookingAt();
    }

    public static JsonNode entries(Path file, String head, Reader in) throws IOException {
        CsvSchema schema = CsvSchema.emptySchema()
                .withHeader()
                .withColumnSeparator(HEADER.matcher(head)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1)
                        .charAt(0));
        ArrayNode entries = JsonNodeFactory.instance.arrayNode();
        ObjectNode secondaries = JsonNodeFactory.instance.objectNode();
        try (MappingIterator<ObjectNode> rows = new CsvMapper()
                .readerFor(ObjectNode.class)
                .with(schema)
                .with(CsvParser.Feature.SKIP_EMPTY_LINES)
                .readValues(in)) {
            while (rows.hasNextValue()) {
                ObjectNode row = rows.nextValue();
                String place = file + ", line "
                        + rows.getParser().currentTokenLocation().getLineNr();
                String[] name = row.path("Benchmark").asText().split(":", 2);
                if (name.length == 2) {
                    secondaries.set(name[1], metric(row, place));
                } else if (row.valueStream().anyMatch(cell -> !cell.asText().isBlank())) {
                    ObjectNode entry = entries.addObject()
                            .put("benchmark", name[0])
                            .put("mode", row.path("Mode").asText())
                            .put("threads", (int) required(row, "Threads", place));
                    entry.set("primaryMetric", metric(row, place));
                    secondaries = entry.putObject("secondaryMetrics");
                    ObjectNode params = entry.putObject("params");
                    row.properties().stream()
                            .filter(cell -> cell.getKey().startsWith(PARAM)
                                    && !cell.getValue().asText().isEmpty())
                            .forEach(cell -> params.put(
                                    cell.getKey().substring(PARAM.length()),
                                    cell.getValue().asText().replaceFirst(FORMULA_GUARD, "")));
                }
            }
        } catch (com.fasterxml.jackson.core.JsonProcessingException e) {
            throw new BadInput(
                    file + " is not readable as JMH's CSV: " + e.getOriginalMessage()
                            + (e.getLocation() == null
                                    ? "."
                                    : " (line " + e.getLocation().getLineNr() + ")."),
                    e);
        }
        return entries;
    }

    private static ObjectNode metric(ObjectNode row, String place) {
        String error = row.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.startsWith("Score Error"))
                .findFirst()
                .orElse("Score Error");
        return JsonNodeFactory.instance
                .objectNode()
                .put("score", number(row, "Score", place))
                .put("scoreError", number(row, error, place))
                .put("samples", number(row, "Samples", place))
                .put("scoreUnit", row.path("Unit").asText());
    }

    private static double required(ObjectNode row, String column, String place) {
        double value = number(row, column, place);
        if (Double.isNaN(value)) {
            throw new BadInput(place + ": it gives no number for " + column + ".");
        }
        return value;
    }

    /** JMH writes the decimal mark of its locale, six decimals, and no mark between thousands. */
    private static double number(ObjectNode row, String column, String place) {
        String text = row.path(column).asText().strip();
        try {
            if (!row.has(column) || text.matches("[1-9]\\d{0,2},\\d{3}")) {
                throw new NumberFormatException();
            }
            return text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace(',', '.'));
        } catch (NumberFormatException e) {
            throw new BadInput(
                    place + ": "
                            + (row.has(column)
                                    ? "the " + column + " '" + text + "' is not a plain number"
                                    : "it has no " + column)
                            + ". Give the file as JMH wrote it.",
                    e);
        }
    }
}
