package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Parsers;
import org.jspecify.annotations.Nullable;

/** Ratios and verdicts in words. */
public final class Wording {
    private static final double HOPELESS_SECONDS = 3600;

    /** What stands beside the verdict of a case that gives another answer than its baseline. */
    static final String DIFFERENT_ANSWER = "different answer";

    private Wording() {}

    /** An interval whose ends are further apart than this factor says nothing by its numbers. */
    private static final double TOO_WIDE = 4;

    /** A change with its interval, such as {@code +5.1% (+3.9% to +6.4%)}. Every report writes a ratio this way. */
    public static String ratio(Interval ratio) {
        String change = Units.change(ratio.value());
        if (ratio.low() == ratio.high()) {
            return change;
        } else if (!isTooWide(ratio)) {
            return change + " (" + Units.change(ratio.low()) + " to " + Units.change(ratio.high()) + ")";
        }
        return change
                + (ratio.low() > 1
                        ? " (at least " + Units.change(ratio.low()) + ")"
                        : ratio.high() < 1 ? " (" + Units.change(ratio.high()) + " or better)" : " (rough)");
    }

    static boolean isTooWide(Interval interval) {
        return interval.high() > TOO_WIDE * interval.low();
    }

    /** Such as {@code faster, -87% (-88% to -86%)}. */
    static String against(ComparisonData comparison) {
        return verdict(comparison) + ", " + ratio(comparison.ratio());
    }

    /** A rival's verdict. */
    public static String verdict(ComparisonData comparison) {
        return Parsers.spell(comparison.verdict())
                + (comparison.effects().answersDiffer() ? " (" + DIFFERENT_ANSWER + ")" : "");
    }

    /** What an inconclusive comparison does show, such as {@code no more than 3.1% slower}, and what a verdict would take. */
    static String undecided(ComparisonData comparison) {
        Interval ratio = comparison.ratio();
        String bound = ratio.high() <= 1
                ? "not slower"
                : ratio.low() > 1
                        ? "probably slower, by " + Units.percent(ratio.low() - 1)
                                + (isTooWide(ratio) ? " or more" : " to " + Units.percent(ratio.high() - 1))
                        : isTooWide(ratio)
                                ? "too uncertain for any bound"
                                : "no more than " + Units.percent(ratio.high() - 1) + " slower";
        Double seconds = comparison.details().secondsToDecide();
        return bound
                + (seconds == null || seconds > HOPELESS_SECONDS
                        ? "."
                        : "; a verdict would take about " + Units.roughly(seconds) + " more.");
    }

    /** How the forks of a comparison compiled, as a sentence. */
    static String jit(JitUsed jit) {
        return jit.mode() == Jit.MATCHED
                ? "Compilation was matched: in each pair of JVMs, the JIT compiled the old and the new code after the same calls."
                : "Compilation was natural" + (jit.because().isEmpty() ? "" : ", because " + jit.because()) + ".";
    }

    public static String bytes(@Nullable Double bytes) {
        return bytes == null ? "n/a" : Units.bytes(bytes);
    }
}
