package dev.mark9.internal.report;

import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.settings.Parsers;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Ratios and verdicts in words. */
public final class Wording {
    private Wording() {}

    /** A ratio with its interval: as changes if it is near 1, and as factors if not. */
    public static String ratio(Interval ratio) {
        boolean near = ratio.low() > 0.5 && ratio.high() < 2;
        DoubleFunction<String> form = near ? Units::change : value -> Units.digits(value, 3) + "×";
        return form.apply(ratio.value())
                + (ratio.low() == ratio.high()
                        ? ""
                        : " (" + form.apply(ratio.low()) + " to " + form.apply(ratio.high()) + ")");
    }

    /** Such as {@code 7.5× faster ±2%}. */
    static String against(ComparisonData comparison) {
        Interval ratio = comparison.ratio();
        String verdict = Parsers.spell(comparison.verdict());
        return switch (comparison.verdict()) {
            case SLOWER -> Units.digits(ratio.value(), Units.digitsFor(ratio)) + "× " + verdict + Units.error(ratio);
            case FASTER ->
                Units.digits(1 / ratio.value(), Units.digitsFor(ratio)) + "× " + verdict + Units.error(ratio);
            case SAME, INCONCLUSIVE -> verdict + ", " + ratio(ratio);
        };
    }

    /** What an inconclusive comparison does show, such as {@code no more than 3.1% slower}, and what a verdict would take. */
    static String undecided(ComparisonData comparison) {
        Interval ratio = comparison.ratio();
        String bound = ratio.high() <= 1
                ? "not slower, and up to " + size(1 / ratio.low()) + " faster"
                : ratio.low() > 1
                        ? "probably slower, by " + size(ratio.low()) + " to " + size(ratio.high())
                        : "no more than " + size(ratio.high()) + " slower";
        Double seconds = comparison.details().secondsToDecide();
        return bound + (seconds == null ? "." : "; a verdict would take about " + Units.roughly(seconds) + " more.");
    }

    private static String size(double ratio) {
        return ratio < 2 ? Units.percent(ratio - 1) : Units.digits(ratio, 3) + "×";
    }

    public static String bytes(@Nullable Double bytes) {
        return bytes == null ? "n/a" : Units.bytes(bytes);
    }
}
