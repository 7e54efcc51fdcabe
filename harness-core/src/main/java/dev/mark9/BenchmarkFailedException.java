package dev.mark9;

import dev.mark9.result.Report;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A benchmark or task threw, hung or ended its JVM, or raised a warning that was made fatal. */
public final class BenchmarkFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Report report;

    BenchmarkFailedException(String message, @Nullable Report report) {
        super(message);
        this.report = report;
    }

    /**
     * The run that it was part of.
     *
     * @return every case, failed or not; empty after {@code mark8}
     */
    public Optional<Report> report() {
        return Optional.ofNullable(report);
    }
}
