package dev.mark9.internal.report;

import java.util.ArrayList;
import java.util.List;

/** A report's content, before it is given a format. All of its text is plain. */
final class Page {
    final List<Block> blocks = new ArrayList<>();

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
    }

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

    void paragraph(List<String> lines) {
        if (!lines.isEmpty()) {
            blocks.add(new Paragraph(lines));
        }
    }
}
