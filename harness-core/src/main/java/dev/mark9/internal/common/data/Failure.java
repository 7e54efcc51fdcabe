package dev.mark9.internal.common.data;

import java.time.Duration;
import java.util.Objects;

/**
 * Why a case has no figure.
 *
 * @param cause one line
 * @param detail the user's stack trace or a thread dump; may be empty
 * @param log the end of the fork's output; may be empty
 */
public record Failure(Kind kind, String cause, String detail, String log) {
    /** What went wrong, as far as a verdict depends on that. */
    public enum Kind {
        /** Code threw, or a JVM did not start or ended. Files that do not say have this kind. */
        ERROR,
        /** A call or a fixture ran longer than {@code --timeout}. */
        TIMEOUT,
        /** Mark9 gave it up, since it would not have ended. */
        ABANDONED
    }

    public Failure {
        kind = Objects.requireNonNullElse(kind, Kind.ERROR);
    }

    public Failure(String cause, String detail, String log) {
        this(Kind.ERROR, cause, detail, log);
    }

    /** That of a step, such as "the benchmark", that has run out of time. */
    public static Failure timeout(String step, Duration timeout, String detail, String log) {
        return new Failure(
                Kind.TIMEOUT,
                step + " timed out: it ran longer than --timeout " + Units.time((double) timeout.toNanos(), 2),
                detail,
                log);
    }

    public static Failure abandoned(String cause) {
        return new Failure(Kind.ABANDONED, cause, "", "");
    }

    public boolean isTimeout() {
        return kind == Kind.TIMEOUT;
    }

    @Override
    public String toString() {
        return (cause + "\n" + detail + (log.isBlank() ? "" : "The end of its output:\n" + log.indent(4))).strip();
    }
}
