package dev.mark9.internal.output.report;

/**
 * Where text is shown.
 *
 * @param colour whether it may have a terminal's colours
 * @param width the columns that a line should fit in
 */
public record Screen(boolean colour, int width) {
    /** A file or a log. */
    public static final Screen PLAIN = new Screen(false, 120);
}
