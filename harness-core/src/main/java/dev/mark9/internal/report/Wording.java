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

    public static String bytes(@Nullable Double bytes) {
        return bytes == null ? "n/a" : Units.bytes(bytes);
    }
}
