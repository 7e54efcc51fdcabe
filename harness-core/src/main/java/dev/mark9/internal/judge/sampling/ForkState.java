package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the rules know of one fork. The turns from {@link #start} on are the measurement, and also the evidence that warm-up
 * is over: a later compilation or change of level moves the start past them.
 */
final class ForkState {
    final ForkBudget budget;
    final List<SampleBatch> batches = new ArrayList<>();

    /** What the case's earlier forks found; empty in the first. */
    final Optional<WarmupHint> earlier;

    int start;

    /** The first turn after the compiler first went idle. */
    int settled;

    /** The calls after which the last change that mattered came. */
    long warmupCalls;

    /** Whether page faults never stop, and so are the benchmark's own. */
    boolean ownFaults;

    private final QuietRatioDetector quiet;
    private final BatchSizer sizer;

    ForkState(ForkBudget budget, Optional<WarmupHint> earlier, QuietRatioDetector quiet, BatchSizer sizer) {
        this.budget = budget;
        this.earlier = earlier;
        this.quiet = quiet;
        this.sizer = sizer;
        warmupCalls = hint().warmupCalls();
        ownFaults = hint().ownFaults();
    }

    WarmupHint hint() {
        return earlier.orElse(WarmupHint.NONE);
    }

    SampleBatch last() {
        return batches.get(batches.size() - 1);
    }

    long now() {
        return last().endNanos();
    }

    double nanosPerCall() {
        return sizer.nanosPerCall();
    }

    /** The time since the start. */
    long measuredNanos() {
        return now() - batches.get(start).startNanos();
    }

    private List<SampleBatch> sinceStart() {
        return batches.subList(start, batches.size());
    }

    /** A stretch in which the heap grows is warm-up too, even when it comes late. */
    List<SampleBatch> measured() {
        return sinceStart().stream()
                .filter(batch -> ownFaults || !batch.faulting())
                .toList();
    }

    List<Sample> samples() {
        return SampleBatch.samplesOf(measured());
    }

    /** The time since the start in which the heap was growing. */
    long faultingNanos() {
        return ownFaults
                ? 0
                : sinceStart().stream()
                        .filter(SampleBatch::faulting)
                        .mapToLong(SampleBatch::elapsedNanos)
                        .sum();
    }

    /** Whether it may wait for the heap no longer. A long compilation must not use that time up. */
    boolean hasWaitedForHeap() {
        return compiledNanos() >= budget.faultCap();
    }

    /** The time since the compiler first went idle. */
    private long compiledNanos() {
        return now() - batches.get(settled - 1).endNanos();
    }

    /** Whether it has waited for more samples, or cleaner ones, for as long as it may. */
    boolean isOutOfPatience() {
        return hasWaited(0);
    }

    /** Whether it has also waited for as long as a fork in its place would cost. */
    boolean isOutOfOvertime() {
        return hasWaited(budget.overtime(batches.get(start).startNanos()));
    }

    private boolean hasWaited(long overtime) {
        long faulting = faultingNanos();
        return (faulting > 0 && compiledNanos() >= budget.faultCap() + overtime)
                || measuredNanos() - faulting >= budget.patience() + overtime;
    }

    QuietFilter quietFilter() {
        return quiet.filterFor(sinceStart(), nanosPerCall());
    }
}
