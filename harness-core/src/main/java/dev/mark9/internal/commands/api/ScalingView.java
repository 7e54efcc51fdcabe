package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.scaling.GrowthFit;
import dev.mark9.internal.judge.scaling.Sweep;
import dev.mark9.result.Estimate;
import dev.mark9.result.Growth;
import dev.mark9.result.Scaling;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A sweep that has a fit, for users. */
record ScalingView(Sweep sweep, Consumer<String> inconclusive) implements Scaling {
    /** Excesses of the exponent: one that is plainly none, and one that no cache explains. */
    private static final double HARMLESS = 0.05;

    private static final double FIRM = 0.25;

    private GrowthFit fit() {
        return sweep.fit().orElseThrow();
    }

    @Override
    public Optional<Growth> growth() {
        return fit().law();
    }

    @Override
    public Estimate exponent() {
        return fit().exponent();
    }

    @Override
    public Scaling assertGrowsNoFasterThan(Growth bound) {
        if (growth().filter(law -> law.compareTo(bound) <= 0).isPresent()) {
            return this;
        }
        Interval excess = fit().excessOver(bound);
        // A fixed cost flattens the slope over all sizes, and matters least at the largest.
        double atTheTop = fit().upperHalf().excessOver(bound).value();
        String message = sweep.label() + " should grow no faster than " + GrowthFit.formula(bound) + ".\n" + this
                + sweep.cases().stream()
                        .map(each -> "\n" + each.label() + ": "
                                + (sweep.isCounted()
                                        ? Units.large(each.work().orElseThrow().bytecodes(), 3) + " bytecodes"
                                        : Units.time(each.time())))
                        .collect(Collectors.joining());
        // No cache adds to a count, so there a clear law is firm.
        if (excess.low() > FIRM
                || (sweep.isCounted() && growth().isPresent())
                || (growth().isPresent()
                        && fit().upperHalf().excessOver(growth().get()).value() <= atTheTop - FIRM
                        && atTheTop > FIRM)) {
            throw new AssertionError(message);
        } else if (growth().isPresent() || Math.max(excess.value(), atTheTop) > HARMLESS || excess.high() > FIRM) {
            inconclusive.accept(message);
        }
        return this;
    }

    @Override
    public String toString() {
        return sweep.label() + ": " + fit().describe();
    }
}
