package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a change touches a case. Subjects are given by their places in the {@link Change}.
 *
 * @param id the case, on no side
 * @param reason what it may run that differs, as a clause; empty if there is nothing
 * @param counted whether counting has shown what it runs. If not, it may well run all that it could reach.
 * @param mayRun the subjects that it could reach, or that its set-up may have run, beside those that it was seen to run
 * @param atStart the subjects that its set-up or an initialiser was seen to run
 * @param shared the subjects that it runs, but of which both sides get the new form
 * @param growth the largest ratio among its counts, over the least that would matter; 0 if that is not known. For a test, screening has a say too.
 * @param screened the ratio of a test's times in a brief first look; null if it had none
 */
public record Impact(
        CaseId id,
        String reason,
        boolean counted,
        List<Run> runs,
        List<Integer> mayRun,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Integer> atStart,
        List<Integer> shared,
        double growth,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double screened) {
    /** Counts that have grown by this factor more than those of any timed case call for timing of their own. */
    public static final double MORE_GROWTH = 1.1;

    /**
     * A subject that it was seen to run.
     *
     * @param share its part of the case's bytecodes
     * @param methods how many of its changed methods this case and those before it have run
     */
    public record Run(int subject, double share, int methods) {}

    public Impact {
        runs = Objects.requireNonNullElse(runs, List.of());
        mayRun = Objects.requireNonNullElse(mayRun, List.of());
        atStart = Objects.requireNonNullElse(atStart, List.of());
        shared = Objects.requireNonNullElse(shared, List.of());
    }

    public Impact(
            CaseId id,
            String reason,
            boolean counted,
            List<Run> runs,
            List<Integer> mayRun,
            List<Integer> shared,
            double growth) {
        this(id, reason, counted, runs, mayRun, List.of(), shared, growth, null);
    }

    /** That of a case that runs no changed code. */
    public static Impact none(CaseId id) {
        return uncounted(id, "", List.of());
    }

    public static Impact uncounted(CaseId id, String reason, List<Integer> reached) {
        return new Impact(id, reason, false, List.of(), reached, List.of(), 0);
    }

    public Impact withGrowth(double ratio) {
        return new Impact(id, reason, counted, runs, mayRun, atStart, shared, ratio, screened);
    }

    public Impact withAtStart(List<Integer> subjects) {
        return new Impact(id, reason, counted, runs, mayRun, subjects, shared, growth, screened);
    }

    public Impact withScreened(@Nullable Double ratio) {
        return new Impact(id, reason, counted, runs, mayRun, atStart, shared, growth, ratio);
    }

    public boolean isNone() {
        return reason.isEmpty();
    }

    /** The subjects that it runs or may run. */
    public Stream<Integer> subjects() {
        return Stream.concat(runs.stream().map(Run::subject), mayRun.stream());
    }

    /** The largest part of its bytecodes that any subject has; negative if it runs none. */
    public double share() {
        return runs.stream().mapToDouble(Run::share).max().orElse(-1);
    }
}
