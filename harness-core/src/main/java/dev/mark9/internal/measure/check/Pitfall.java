package dev.mark9.internal.measure.check;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.result.Verdict;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The ways in which a benchmark can measure the wrong thing, and what the experiment for each must show. */
public enum Pitfall {
    UNUSED_RESULT(
            WarningId.UNUSED_RESULT,
            0.2,
            Verdict.SLOWER,
            "with it consumed",
            "Return the result, or pass it to a Blackhole."),
    CONSTANT_INPUT(
            WarningId.CONSTANT_INPUT,
            0.2,
            Verdict.SLOWER,
            "with inputs that the JIT cannot know",
            "Read the inputs from fields that are not final."),
    /** Consuming each pass has a small cost of its own, so more is asked of it. */
    MERGED_LOOP(
            WarningId.MERGED_LOOP,
            0.5,
            Verdict.SLOWER,
            "with the passes kept apart",
            "Leave the loop to the harness, or pass each result to a Blackhole."),
    GROWING_STATE(
            WarningId.CHANGING_STATE,
            1,
            Verdict.FASTER,
            "with it kept near its first size",
            "Undo the change in the same call, or measure fixed work and reset the state before each batch."),
    /** The copy can cost half as much as a sort of sorted data. */
    SORTED_STATE(
            WarningId.CHANGING_STATE,
            1,
            Verdict.SLOWER,
            "with a fresh copy for each call",
            "Sort a copy, and measure the copying alone as a baseline."),
    USED_UP_STATE(
            WarningId.CHANGING_STATE,
            1,
            Verdict.SLOWER,
            "with it set up before each call",
            "Make it anew in each call, or in a fixture for each call."),
    /** The copies lie in a slower cache, which can cost a little by itself. */
    SAME_INPUT(
            WarningId.SAME_INPUT,
            0.5,
            Verdict.SLOWER,
            "with another shuffle of it in each call, which takes the same work",
            "The processor has learned this input. Prepare many, and take the next in each call."),
    CALL_FIXTURE(
            WarningId.TIMER_BOUND,
            0.2,
            Verdict.FASTER,
            "with the fixture once for each iteration",
            "Prepare the inputs of many calls at once, or do more work in each."),
    SHARED_JVM(
            WarningId.SHARED_JVM,
            0.2,
            Verdict.FASTER,
            "in a JVM of its own",
            "Remove @Fork(0). Mark9 forks whatever it says, but JMH does not."),
    UNAWAITED(
            WarningId.UNAWAITED,
            0.2,
            Verdict.SLOWER,
            "with it awaited",
            "Give --await, add @Await, or wait for the future in the benchmark.");

    /** Timing each call by itself between fixtures, or fetching its input, can add this much to it. */
    private static final double TIMING_NANOS = 250;

    public final WarningId id;
    /** The least change that counts, as a share. */
    public final double threshold;

    private final Verdict expected;
    private final String correction;
    final String remedy;

    Pitfall(WarningId id, double threshold, Verdict expected, String correction, String remedy) {
        this.id = id;
        this.threshold = threshold;
        this.expected = expected;
        this.correction = correction;
        this.remedy = remedy;
    }

    /**
     * The warning, if the correction changed the figure in the way that this pitfall would, and by more than a correction itself can cost.
     *
     * @param comparison the corrected copy's time against the benchmark's
     */
    public Optional<WarningData> judge(Suspect suspect, CaseData original, ComparisonData comparison) {
        double before = comparison.baseline().withGcNs();
        double after = comparison.withGcNs();
        boolean timerBound =
                original.warnings().stream().anyMatch(each -> each.id().equals(WarningId.TIMER_BOUND.id()));
        if (comparison.verdict() != expected
                || Math.abs(after - before) * suspect.original().operationsPerCall() < Suspect.LEAST_NANOS
                || (this == CALL_FIXTURE && !timerBound)
                || ((this == USED_UP_STATE || this == SAME_INPUT) && after - before < TIMING_NANOS)) {
            return Optional.empty();
        }
        return Optional.of(new WarningData(
                id.id(),
                suspect.observation() + "; " + correction + ", this takes " + Units.time(after, 2) + " and not "
                        + Units.time(before, 2) + ".",
                remedy,
                new TreeMap<>(Map.of("timeNs", before, "correctedNs", after))));
    }
}
