package dev.mark9.internal.common.data;

/**
 * Why a case has no figure.
 *
 * @param cause one line
 * @param detail the user's stack trace or a thread dump; may be empty
 * @param log the end of the fork's output; may be empty
 */
public record Failure(String cause, String detail, String log) {

    /** What the cause of a step that ran out of time has in it. */
    public static final String TIMED_OUT = " timed out: it ran longer than --timeout ";

    public boolean isTimeout() {
        return cause.contains(TIMED_OUT);
    }

    @Override
    public String toString() {
        return (cause + "\n" + detail + (log.isBlank() ? "" : "The end of its output:\n" + log.indent(4))).strip();
    }
}
