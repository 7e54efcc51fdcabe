package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * How the work of one operation differs from the old side's.
 *
 * @param ratio the new side's bytecodes over the old side's
 * @param interval the ratio's interval; a point if both counts are exact
 * @param lines where it changed, the largest share of the change first
 * @param reason why no firm verdict was allowed, whatever the interval; empty if one was
 */
public record WorkChange(
        double ratio,
        Interval interval,
        AllocationChange.Verdict verdict,
        double threshold,
        Totals before,
        Totals after,
        List<Line> lines,
        String reason) {

    /** One side's counts. */
    public record Totals(double bytecodes, double objects, double bytes, double locks, double exceptions) {
        public static Totals of(Work work) {
            return new Totals(work.bytecodes(), work.objects(), work.bytes(), work.locks(), work.exceptions());
        }
    }

    /**
     * A line that does more or less than it did, beyond what its method's callers ask of it.
     *
     * @param line on the new side, or on the old if it has gone
     * @param bytecodes the change that it is to answer for, with what it calls
     * @param callee a method that it calls more or less often; empty if there is none
     * @param oldCount how often it called that method, or else how often it ran
     * @param source its text; empty unless the sides were built from a checkout
     */
    public record Line(
            String method,
            String file,
            int line,
            double bytecodes,
            String callee,
            double oldCount,
            double newCount,
            boolean gone,
            String source) {
        public Line {
            source = Objects.requireNonNullElse(source, "");
        }
    }

    /** What is equal for changes that have the same cause: the line that changed most, and its direction. Empty if the counts name none. */
    public Optional<Object> cause() {
        return lines.stream()
                .filter(any -> verdict != AllocationChange.Verdict.SAME)
                .findFirst()
                .map(line -> List.of(line.method, line.line, line.bytecodes > 0));
    }

    /** A copy with each line's text. */
    public WorkChange withSources(Function<Line, String> sources) {
        return new WorkChange(
                ratio,
                interval,
                verdict,
                threshold,
                before,
                after,
                lines.stream()
                        .map(line -> new Line(
                                line.method,
                                line.file,
                                line.line,
                                line.bytecodes,
                                line.callee,
                                line.oldCount,
                                line.newCount,
                                line.gone,
                                sources.apply(line)))
                        .toList(),
                reason);
    }

    /** The same figures, with why they give no verdict. */
    public WorkChange withoutVerdict(String why) {
        return new WorkChange(
                ratio, interval, AllocationChange.Verdict.INCONCLUSIVE, threshold, before, after, lines, why);
    }

    /** The same figures, taken for no change. */
    public WorkChange asSame() {
        return new WorkChange(ratio, interval, AllocationChange.Verdict.SAME, threshold, before, after, List.of(), "");
    }

    public boolean isMore() {
        return verdict == AllocationChange.Verdict.MORE;
    }

    /** Whether its bytecodes or its locks look to have grown, firmly or not. */
    public boolean seemsMore() {
        return ratio > 1 + threshold || locksMore();
    }

    public boolean locksMore() {
        return grew(Totals::locks);
    }

    /** Whether none of its counts looks to have grown. */
    public boolean seemsNoMore() {
        return !seemsMore() && !grew(Totals::objects) && !grew(Totals::bytes) && !grew(Totals::exceptions);
    }

    private boolean grew(ToDoubleFunction<Totals> count) {
        return count.applyAsDouble(after) > (1 + threshold) * count.applyAsDouble(before) + threshold;
    }

    /** Whether it lacks a verdict although its estimate is past the threshold by about a standard error, or by a tenth. */
    public boolean isLikelyMore() {
        return !isMore() && ratio > 1 + threshold + Math.min(0.1, interval.relativeError() / 4);
    }
}
