package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.StratifiedEstimator;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One fork of a matched pair. It does as their {@link Lockstep} says, and keeps the account of its own turns. */
final class MatchedStrategy implements SamplingStrategy {
    /** A fork whose calls take this many times as long as the other's need not make as many. */
    private static final double FAR_SLOWER = 4;
    /** A far slower fork still takes this many turns of warm-up, and of measurement. */
    private static final int LEAST_TURNS = 2;

    /** More garbage than this would talk the collector into growing the heap further. */
    private static final int MAX_TOUCHES = 4;

    private static final long LONG_PAUSE_NANOS = 20_000_000;

    final QuietRatioDetector quiet;
    final List<SampleBatch> batches = new ArrayList<>();
    final List<SampleBatch> measured = new ArrayList<>();

    /** The time of its calls so far, without the compiler's. */
    long workNanos;

    private final Lockstep lockstep;
    private final ForkBudget budget;

    private final WarmupHint earlier;
    private final List<Cost> settled = new ArrayList<>();
    private double nanosPerCall;
    private int touches;
    private long faultingNanos;
    private Lockstep.@Nullable Step taken;
    private Lockstep.@Nullable Step asked;

    /** The totals of a turn. */
    private record Cost(long endCalls, long calls, long nanos) {
        static Cost of(SampleBatch batch) {
            return new Cost(
                    batch.endCalls(),
                    SampleBatch.sum(batch.samples(), Sample::calls),
                    SampleBatch.sum(batch.samples(), Sample::workNanos));
        }

        /** The time of a call in the turns that ended after so many calls. */
        static OptionalDouble since(List<Cost> turns, long calls) {
            double nanos = 0;
            double made = 0;
            for (int i = turns.size() - 1; i >= 0 && turns.get(i).endCalls > calls; i--) {
                nanos += (double) turns.get(i).nanos;
                made += (double) turns.get(i).calls;
            }
            return made > 0 ? OptionalDouble.of(nanos / made) : OptionalDouble.empty();
        }
    }

    MatchedStrategy(Lockstep lockstep, ForkBudget budget, QuietRatioDetector quiet, WarmupHint earlier) {
        this.lockstep = lockstep;
        this.budget = budget;
        this.quiet = quiet;
        this.earlier = earlier;
    }

    private Lockstep.Step step() {
        return lockstep.after(taken);
    }

    /** By how much it cuts the step's calls down; 1 unless keeping up would take it long. */
    private double lag(Lockstep.Step step) {
        double lag = batches.isEmpty() ? 1 : nanosPerCall() / step.nanosPerCall();
        return lag > FAR_SLOWER
                        && (double) workNanos + nanosPerCall() * (double) step.calls() > (double) budget.keepingUp()
                ? lag
                : 1;
    }

    /** A far slower fork sits out the steps that are shorter than one of its calls, unless the pair is waiting for it. */
    @Override
    public boolean wantsTurn() {
        Lockstep.Step step = step();
        return !done()
                && (lag(step) <= (double) step.calls()
                        || (step.counts() ? measured : batches).size() < LEAST_TURNS
                        || (step.request().touchHeap() && waitsForHeap()));
    }

    @Override
    public SampleRequest next(long turnNanos) {
        Lockstep.Step step = step();
        asked = step;
        SampleRequest request = step.request();
        boolean touch = request.touchHeap() && wantsTouch();
        touches += touch ? 1 : 0;
        double lag = lag(step);
        int calls = (int) Math.max(1, request.calls() / lag);
        return new SampleRequest(
                calls,
                (int) Math.max(1, (double) step.calls() / lag / calls),
                request.nanos(),
                (int) (request.leadInCalls() / lag),
                request.round(),
                false,
                touch);
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch = SampleBatch.withoutStalls(batches, turn);
        batches.add(batch);
        workNanos += SampleBatch.sum(batch.samples(), Sample::workNanos);
        if (batch.faulting()) {
            faultingNanos += SampleBatch.sum(batch.samples(), Sample::workNanos);
        } else {
            settled.add(Cost.of(batch));
        }
        nanosPerCall = Cost.since(settled, batch.endCalls() / 2).orElse(perCall(batch.samples()));
        taken = Objects.requireNonNull(asked);
        if (taken.counts()) {
            measured.add(batch);
            quiet.learn(batch);
        }
    }

    QuietFilter filter() {
        return quiet.filterFor(measured, nanosPerCall());
    }

    SampleBatch last() {
        return batches.get(batches.size() - 1);
    }

    /** The turns in which it made the later half of its calls. */
    List<SampleBatch> laterHalf() {
        return batches.stream()
                .filter(batch -> 2 * batch.endCalls() > last().endCalls())
                .toList();
    }

    /** What a call has cost of late, with its rare costs and without the first use of the heap. */
    double nanosPerCall() {
        return nanosPerCall;
    }

    static double perCall(List<Sample> samples) {
        return (double) SampleBatch.sum(samples, Sample::workNanos) / SampleBatch.sum(samples, Sample::calls);
    }

    /** Whether its last turn met new pages of the heap. What fixtures allocate is not counted, so theirs may be such pages too. */
    private boolean heapGrows() {
        List<Sample> samples = last().samples();
        return batches.size() > 1
                && last().faulting()
                && (Sample.explains(SampleBatch.sum(samples, Sample::bytes), SampleBatch.sum(samples, Sample::faults))
                        || SampleBatch.sum(samples, Sample::spanNanos) > SampleBatch.sum(samples, Sample::nanos));
    }

    /** Whether garbage should take it past those pages. */
    boolean wantsTouch() {
        return touches < MAX_TOUCHES && heapGrows();
    }

    /** Whether its last turn should not count. Faults that cost much are waited out, and if they never stop they are its own. */
    boolean waitsForHeap() {
        return wantsTouch()
                || (heapGrows()
                        && faultingNanos < budget.faultCap()
                        && 4 * SampleBatch.sum(last().samples(), Sample::faults) * Sample.FAULT_NANOS
                                > last().sampledNanos());
    }

    /** The rare costs that it and the case's earlier forks have met once they were nearly warm. */
    WarmupHint known() {
        List<Sample> samples = SampleBatch.samplesOf(measured.isEmpty() ? laterHalf() : measured).stream()
                .filter(sample -> !sample.has(Taint.JIT) && (!measured.isEmpty() || !isShortPause(sample)))
                .toList();
        return samples.isEmpty()
                ? earlier
                : new WarmupHint(
                        0, earlier.rare().plus(new StratifiedEstimator(SampleFilter.anyCore(samples)).rare()), false);
    }

    /** While the other fork works too, a collector's threads wait for cores, and a short pause reads far too long. */
    private static boolean isShortPause(Sample sample) {
        return sample.has(Taint.GC) && sample.workNanos() < LONG_PAUSE_NANOS;
    }

    @Override
    public Optional<WarmupHint> hint() {
        return Optional.of(known());
    }

    @Override
    public boolean done() {
        return step().phase() == Lockstep.Phase.DONE;
    }

    @Override
    public boolean isCold() {
        return !step().counts() && !done();
    }

    @Override
    public boolean mayOverlap() {
        return true;
    }

    @Override
    public boolean usesProbe() {
        return true;
    }

    @Override
    public ForkSamples recording() {
        boolean growing = HeapGrowthRule.isStillGrowing(SampleBatch.samplesOf(measured));
        return new ForkSamples(
                batches,
                List.of(measured),
                batches.indexOf(measured.get(0)),
                !growing,
                growing ? StopReason.HEAP_GROWING : StopReason.ENOUGH_SAMPLES,
                filter(),
                budget.leastClean(),
                ForkSamples.Reading.CLEAN_MEAN);
    }
}
