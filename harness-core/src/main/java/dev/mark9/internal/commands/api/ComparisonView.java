package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.Answers;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.output.report.Wording;
import dev.mark9.result.Comparison;
import dev.mark9.result.Estimate;
import dev.mark9.result.Result;
import dev.mark9.result.Verdict;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A comparison, for users. */
public record ComparisonView(
        ComparisonData data,
        Result baseline,
        Result candidate,
        Consumer<String> inconclusive,
        Supplier<Agreement> answers)
        implements Comparison {
    ComparisonView(ComparisonData data, Result baseline, Result candidate, Consumer<String> inconclusive) {
        this(
                data,
                baseline,
                candidate,
                inconclusive,
                () -> new Agreement(data.effects().answers(), data.effects().firstDifference()));
    }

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

    @Override
    public Comparison assertSameAnswers() {
        Agreement agreement = answers.get();
        String claim = candidate.name() + " should give the same answers as " + baseline.name();
        if (agreement.answers() == Answers.DIFFERENT) {
            throw new AssertionError(claim + ", but " + agreement.firstDifference() + ".");
        } else if (agreement.answers() == Answers.UNKNOWN) {
            inconclusive.accept(
                    claim
                            + ". Either gives none, or they depend on chance, on the clock or on earlier calls, or are objects that cannot be compared.");
        }
        return this;
    }

    /** The same, with answers that are only looked at when they are asked for. */
    public Comparison answering(Supplier<Agreement> later) {
        return new ComparisonView(data, baseline, candidate, inconclusive, later);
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
        return "candidate " + candidate + "\nbaseline  " + baseline + "\n" + Wording.verdict(data) + ": "
                + Wording.ratio(data.ratio()) + " with GC, against a threshold of " + Units.percent(threshold())
                + (data.reason().isEmpty() ? "" : "; " + data.reason());
    }
}
