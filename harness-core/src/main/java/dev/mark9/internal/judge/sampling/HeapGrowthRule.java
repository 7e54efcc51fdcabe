package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import dev.mark9.internal.judge.noise.Taint;
import java.util.List;

/** A fork waits for page faults to stop. Faults that outlast the wait are the benchmark's own, and later forks do not wait again. */
final class HeapGrowthRule implements ForkRule {
    private static final int FAULTING_TURNS = 3;
    private static final int MAX_TOUCHES = 4;

    private int touches;
    private int touchedAt;

    @Override
    public Decision check(ForkState fork) {

        if (fork.faultingNanos() == 0 || SampleBatch.sum(fork.samples(), Sample::spanNanos) >= fork.budget.clean()) {
            return Decision.SATISFIED;
        }
        fork.ownFaults = fork.hasWaitedForHeap() && fork.last().faulting();
        return Decision.waitIf(!fork.ownFaults, StopReason.HEAP_STEADY);
    }

    /** Whether the next turn should begin with garbage, which gets past the heap's new pages sooner than the benchmark would. */
    boolean shouldTouch(ForkState fork) {
        int count = fork.batches.size();
        if (fork.ownFaults || touches == MAX_TOUCHES || count - touchedAt < FAULTING_TURNS) {
            return false;
        }
        List<SampleBatch> recent = fork.batches.subList(count - FAULTING_TURNS, count);
        List<Sample> samples = SampleBatch.samplesOf(recent);
        boolean touch = recent.stream().allMatch(SampleBatch::faulting)
                && (SampleBatch.sum(samples, Sample::bytes) > 0
                        || SampleBatch.sum(samples, Sample::spanNanos) > SampleBatch.sum(samples, Sample::nanos));
        touches += touch ? 1 : 0;
        touchedAt = touch ? count : touchedAt;
        return touch;
    }

    /** Faults that allocation explains come from the heap, and may only have outlasted the wait. */
    static boolean isStillGrowing(List<Sample> samples) {
        return Taint.PAGE_FAULTS.in(SampleFilter.anyCore(samples).kept())
                && Sample.explains(SampleBatch.sum(samples, Sample::bytes), SampleBatch.sum(samples, Sample::faults));
    }
}
