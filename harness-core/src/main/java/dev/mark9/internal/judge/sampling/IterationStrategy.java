package dev.mark9.internal.judge.sampling;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.define.model.IterationSettings;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * JMH's procedure: so many iterations of warm-up and of measurement, each of a set length or of one batch.
 *
 * <p>With a guide, the counts are kept but long iterations end early. That serves a benchmark whose iteration-level
 * fixtures may give each iteration its own input, or work for only one call: its fixtures run just as under JMH.
 */
final class IterationStrategy implements SamplingStrategy {
    /** An iteration passes over turns that compile or meet new pages for up to this many times its length. */
    private static final int PATIENCE = 4;

    private final IterationSettings plan;
    private final ModeData mode;
    private final Optional<SamplingStrategy> guide;
    private final ForkBudget limits;
    private final QuietRatioDetector quiet;
    private final BatchSizer sizer;
    private final List<SampleBatch> batches = new ArrayList<>();
    private final List<List<SampleBatch>> iterations = new ArrayList<>();
    private List<SampleBatch> counted = new ArrayList<>();
    private int iteration;
    private int iterationStart;
    private long iterationNanos;
    private long wantedNanos = BatchSizer.ROUND_NANOS;
    private boolean warm;
    private int start;

    /**
     * Makes a strategy for one fork.
     *
     * @param guide says when warm-up is over; empty if every iteration is to last as long as declared
     */
    IterationStrategy(
            IterationSettings plan,
            ModeData mode,
            Optional<SamplingStrategy> guide,
            ForkBudget limits,
            QuietRatioDetector quiet,
            Random random) {
        this.plan = plan;
        this.mode = mode;
        this.guide = guide;
        this.limits = limits;
        this.quiet = quiet;
        this.sizer = new BatchSizer(limits, random);
        this.warm = guide.isEmpty();
    }

    private boolean inWarmup() {
        return iteration < plan.warmup().iterations();
    }

    private Job.Phase phase() {
        return inWarmup() ? plan.warmup() : plan.measurement();
    }

    private boolean isShort() {
        return phase().nanos() <= BatchSizer.ROUND_NANOS;
    }

    @Override
    public SampleRequest next(long turnNanos) {
        boolean first = iterationStart == batches.size();
        SampleRequest.Round round = !first
                ? SampleRequest.Round.SAME
                : inWarmup() ? SampleRequest.Round.NEW_WARMUP : SampleRequest.Round.NEW;
        if (mode.isBatched()) {
            return SampleRequest.single(phase().batch(), round);
        }
        long nanos = Math.max(1, Math.min(turnNanos, phase().nanos() - iterationNanos));
        if (first) {
            // One call shows whether this iteration's input is far slower than the last, before a whole batch is risked
            // on it.
            return new SampleRequest(1, 1, nanos, 0, round, false, false);
        } else if (!warm && limits.matched()) {
            return guide.orElseThrow().next(nanos).in(round);
        }
        SampleRequest request =
                sizer.next(nanos, !warm && guide.orElseThrow().next(nanos).touchHeap());
        // In a short iteration, untimed calls would use up what the set-up has prepared.
        return new SampleRequest(
                request.calls(),
                request.maxSamples(),
                nanos,
                isShort() ? 0 : request.leadInCalls(),
                round,
                false,
                request.touchHeap());
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch =
                limits.matched() ? SampleBatch.withoutStalls(batches, turn) : SampleBatch.after(batches, turn);
        boolean first = iterationStart == batches.size();
        batches.add(batch);
        boolean oneQuickCall = first && batch.samples().get(0).calls() == 1 && batch.sampledNanos() < limits.sample();
        if (oneQuickCall) {
            sizer.allowFor(batch.sampledNanos());
        } else {
            sizer.accept(batch, quiet.stretchNanos());
        }
        // Waiting for the compiler must not use up the iterations that are there for warming up.
        iterationNanos += limits.matched() ? SampleBatch.sum(batch.samples(), Sample::workNanos) : batch.sampledNanos();
        if (!warm && first && limits.matched()) {
            startAt(batches.size()); // the guide counts only the turns that it has asked for
        } else if (!warm) {
            follow(guide.orElseThrow(), turn);
        } else if (!inWarmup()) {
            quiet.learn(batch);
        }
        boolean shortened = guide.isPresent() && !isShort();
        boolean settling = batch.faulting() || 5 * batch.compilerNanos() > batch.elapsedNanos();
        if (!shortened
                || (batches.size() > start
                        && !oneQuickCall
                        && (!settling || iterationNanos > PATIENCE * wantedNanos))) {
            counted.add(batch);
        }
        if (mode.isBatched() || iterationNanos >= phase().nanos() || (shortened && hasEnough())) {
            endIteration();
        }
    }

    private void follow(SamplingStrategy adaptive, Turn turn) {
        adaptive.accept(turn);
        startAt(batches.size());
        if (!limits.matched()) {
            consult(adaptive);
        }
    }

    private void consult(SamplingStrategy adaptive) {
        warm = adaptive.done();
        if (warm) {
            // What it measured shows how long it takes to see the rare costs.
            long seen = adaptive.recording().measured().stream()
                    .mapToLong(SampleBatch::sampledNanos)
                    .sum();
            wantedNanos = Math.max(
                    wantedNanos,
                    Math.min(seen, limits.patience()) / plan.measurement().iterations());
        }
    }

    private boolean hasEnough() {
        long nanos = counted.stream().mapToLong(SampleBatch::sampledNanos).sum();
        if (inWarmup() || nanos < wantedNanos) {
            return inWarmup() && nanos > 0;
        }
        return nanos >= 2 * wantedNanos
                || quietFilter(counted).strict(SampleBatch.samplesOf(counted)).hasClean(0);
    }

    private void endIteration() {
        if (!inWarmup()) {
            iterations.add(counted.isEmpty() ? List.copyOf(batches.subList(iterationStart, batches.size())) : counted);
        }
        counted = new ArrayList<>();
        iteration++;
        iterationStart = batches.size();
        iterationNanos = 0;
    }

    private QuietFilter quietFilter(List<SampleBatch> measured) {
        return mode.isBatched() ? QuietFilter.NONE : quiet.filterFor(measured, sizer.nanosPerCall());
    }

    @Override
    public boolean mayOverlap() {
        return limits.matched();
    }

    @Override
    public boolean isCold() {
        return !warm && inWarmup() && limits.matched() && guide.orElseThrow().isCold();
    }

    @Override
    public boolean done() {
        if (!warm && limits.matched()) {
            consult(guide.orElseThrow()); // only now has the other fork had its turn too
        }
        return iterations.size() >= plan.measurement().iterations();
    }

    @Override
    public long turnNanos() {
        return sizer.turnNanos();
    }

    @Override
    public boolean usesProbe() {
        return !mode.isBatched();
    }

    @Override
    public boolean isWarming() {
        return !mode.isBatched() && inWarmup();
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public void startAt(int turn) {
        start = Math.max(start, turn);
    }

    @Override
    public ForkSamples recording() {
        List<SampleBatch> measured = iterations.stream().flatMap(List::stream).toList();
        // JMH averages the iterations' scores, except that it pools timings of single calls.
        return new ForkSamples(
                batches,
                mode.isBatched() || mode.is(Mode.LATENCY) ? List.of(measured) : iterations,
                batches.indexOf(measured.get(0)),
                warm,
                StopReason.ITERATIONS,
                quietFilter(measured),
                mode.isBatched() ? 0 : limits.leastClean(),
                mode.isBatched() ? ForkSamples.Reading.RAW : ForkSamples.Reading.CLEAN_MEAN);
    }

    @Override
    public Optional<WarmupHint> hint() {
        return guide.flatMap(SamplingStrategy::hint);
    }
}
