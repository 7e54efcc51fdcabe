package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.output.report.Wording;
import dev.mark9.result.Comparison;
import dev.mark9.result.Estimate;
import dev.mark9.result.Result;
import dev.mark9.result.Verdict;
import java.util.function.Consumer;

/** A comparison, for users. */
record ComparisonView(ComparisonData data, Result baseline, Result candidate, Consumer<String> inconclusive)
        implements Comparison {
    @Override
    public Estimate ratio() {
        return data.ratio();
    }

    @Override
    public Verdict verdict() {
        return data.verdict();
    }

    @Override
    public double threshold() {
        return data.threshold();
    }

    @Override
    public Comparison assertFasterBy(double factor) {
        if (!(factor >= 1 && Double.isFinite(factor))) {
            throw new BadInput("The factor must be 1 or more, not " + factor + ".");
        }
        return check(1 / factor, (1 + threshold()) / factor, "be at least " + Units.digits(factor, 3) + "× as fast as");
    }

    @Override
    public Comparison assertNotSlower() {
        return check(1 + threshold(), 1 + threshold(), "not be slower than");
    }

    /** Passes if the whole interval is within one bound, and fails if it is wholly beyond the other. */
    private Comparison check(double passes, double fails, String claim) {
        String message = candidate.name() + " should " + claim + " "
                + (baseline.name().equals(candidate.name()) ? "before" : baseline.name()) + ".\n" + this;
        if (data.reason().isEmpty() && ratio().low() > fails) {
            throw new AssertionError(message);
        } else if (!data.isBounded() || ratio().high() > passes) {
            inconclusive.accept(message);
        }
        return this;
    }

    @Override
    public String toString() {
        return "candidate " + candidate + "\nbaseline  " + baseline + "\n" + Parsers.spell(verdict()) + ": "
                + Wording.ratio(data.ratio()) + " with GC, against a threshold of " + Units.percent(threshold())
                + (data.reason().isEmpty() ? "" : "; " + data.reason());
    }
}
