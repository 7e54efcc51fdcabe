package dev.mark9.internal.output.report;

import dev.mark9.internal.common.settings.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report's content, before it is given a format. All of its text is plain. */
final class Page {
    final List<Block> blocks = new ArrayList<>();
    private final Caller caller;

    Page() {
        this(Caller.CLI);
    }

    /** A page whose hints name options as this caller's users write them. */
    Page(Caller caller) {
        this.caller = caller;
    }

    sealed interface Block {}

    /** Lines that belong together. */
    record Paragraph(List<String> lines) implements Block {}

    /** Text whose spacing matters, such as a stack trace. */
    record Verbatim(String title, String text) implements Block {}

    /** A table whose first {@code leftColumns} and last column hold words, and whose others hold numbers. */
    record Table(List<String> header, int leftColumns, boolean lastIsWords, List<Row> rows) implements Block {
        boolean isLeft(int column) {
            return column < leftColumns || (lastIsWords && column == header.size() - 1);
        }

        /** The same with its first columns joined, each value after its heading. */
        Table withOneName() {
            UnaryOperator<List<String>> rest = cells -> cells.subList(leftColumns, cells.size());
            return new Table(
                    Stream.concat(Stream.of(header.get(0)), rest.apply(header).stream())
                            .toList(),
                    1,
                    lastIsWords,
                    rows.stream()
                            .map(row -> new Row(
                                    Stream.concat(
                                                    Stream.of(row.cells.get(0)
                                                            + IntStream.range(1, leftColumns)
                                                                    .filter(i -> !row.cells
                                                                            .get(i)
                                                                            .isEmpty())
                                                                    .mapToObj(i -> " "
                                                                            + (header.get(i)
                                                                                            .isEmpty()
                                                                                    ? ""
                                                                                    : header.get(i) + "=")
                                                                            + row.cells.get(i))
                                                                    .collect(Collectors.joining())),
                                                    rest.apply(row.cells).stream())
                                            .toList(),
                                    row.tone))
                            .toList());
        }
    }

    /** A part that is closed until the reader opens it, where the format allows that. */
    record Fold(String summary, Page content) implements Block {}

    record Row(List<String> cells, Tone tone) {}

    enum Tone {
        PLAIN,
        GOOD,
        DOUBTFUL,
        BAD
    }

    void add(Block block) {
        blocks.add(block);
    }

    /** A paragraph of Mark9's own sentences, which may name options. */
    void hints(List<String> lines) {
        paragraph(lines.stream().map(caller::respell).toList());
    }

    void paragraph(List<String> lines) {
        if (!lines.isEmpty()) {
            blocks.add(new Paragraph(lines));
        }
    }
}
