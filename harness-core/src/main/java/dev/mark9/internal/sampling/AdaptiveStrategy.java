package dev.mark9.internal.sampling;

import dev.mark9.internal.noise.SampleBatch;
import dev.mark9.internal.noise.QuietLevelDetector;
import dev.mark9.internal.estimate.ForkSamples;
import dev.mark9.internal.noise.Sample;
import dev.mark9.internal.noise.SampleFilter;
import dev.mark9.internal.noise.Taint;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.worker.protocol.SampleRequest;
import dev.mark9.internal.worker.protocol.Turn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Mark9's own procedure: warm up on evidence, then measure until there are enough clean samples. */
public final class AdaptiveStrategy implements SamplingStrategy {
    private static final int MIN_SAMPLES = 8;
    /** Rare costs matter when they are this share of the time, and then a fork waits to see several. */
    private static final double RARE_SHARE = 0.02;

    private static final int RARE_COUNT = 8;
    private static final int FAULTING_TURNS = 3;
    private static final int FEW_CALLS = 100;
    private static final int RECENT_SAMPLES = 4;
    private static final int MAX_TOUCHES = 4;
    /** Until then the probe's own loops may not be compiled. */
    private static final long PROBE_READY_NANOS = 60_000_000;

    /** Probes at the two ends of a longer call say nothing of its middle. */
    static final long MAX_PROBED_NANOS = 100_000_000;

    /** Quiet stretches on a busy core last a few milliseconds, so waiting for a longer call to fall in one is futile. */
    private static final long MAX_AWAITED_NANOS = 10_000_000;

    private final ForkBudget limits;
    private final QuietLevelDetector quiet;
    private final Optional<WarmupHint> earlier;
    private final List<SampleBatch> batches = new ArrayList<>();
    private final BatchSizer sizer;
    private final Warmup warmup;
    private long nextLookNanos;
    private int judgedStart = -1;
    private int touches;
    private int touchedAt;
    private long periodNanos;
    private boolean ownFaults;

    /**
     * Makes a strategy for one fork.
     *
     * @param earlier empty for a case's first fork, which then runs well past its apparent steady state
     */
    public AdaptiveStrategy(ForkBudget limits, QuietLevelDetector quiet, Optional<WarmupHint> earlier, Random random) {
        this.limits = limits;
        this.quiet = quiet;
        this.earlier = earlier;
        this.sizer = new BatchSizer(limits, random);
        WarmupHint hint = earlier.orElse(new WarmupHint(0, 0, false));
        this.periodNanos = hint.periodNanos();
        this.ownFaults = hint.ownFaults();
        // A periodic cost must be met at a random phase, or every fork would miscount it in the same way.
        long phase = (long) (random.nextDouble() * Math.min(periodNanos, limits.patience()));
        this.warmup = new Warmup(limits, batches, hint.warmupCalls(), phase);
    }

    @Override
    public SampleRequest next(long turnNanos) {
        boolean touch = allocatesTooSlowlyToOutgrowFaults();
        if (touch) {
            touches++;
            touchedAt = batches.size();
        }
        return sizer.next(turnNanos, touch);
    }

    private boolean allocatesTooSlowlyToOutgrowFaults() {
        if (ownFaults
                || touches == MAX_TOUCHES
                || batches.size() - Math.max(touchedAt, warmup.settled()) < FAULTING_TURNS) {
            return false;
        }
        List<SampleBatch> recent = batches.subList(batches.size() - FAULTING_TURNS, batches.size());
        List<Sample> samples = SampleBatch.samplesOf(recent);
        long span = SampleBatch.sum(samples, Sample::spanNanos);
        return recent.stream().allMatch(SampleBatch::faulting)
                && (SampleBatch.sum(samples, Sample::bytes) > 0 || span > SampleBatch.sum(samples, Sample::nanos))
                && 2 * SampleBatch.sum(samples, Sample::faults) * Sample.FAULT_NANOS < span;
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch = SampleBatch.after(batches, turn);
        batches.add(batch);
        sizer.accept(batch);
        warmup.observe();
        if (batch.startNanos() > PROBE_READY_NANOS
                && batches.size() > warmup.settled()
                && batch.compilerNanos() == 0
                && !SampleBatch.helped(List.of(batch))) {
            batch.samples().forEach(quiet::learn);
        }
    }

    @Override
    public boolean done() {
        if (warmup.start() >= batches.size()) {
            return false;
        }
        long now = batches.get(batches.size() - 1).endNanos();
        if (judgedStart != warmup.start() && now >= nextLookNanos) {
            long since = now - batches.get(warmup.start()).startNanos();
            if (since >= limits.measure() && !isScouting(now) && !warmup.isCompiling()) {
                nextLookNanos = now + Math.max(limits.measure() / 5, since / 10);
                if (hasEnough(now, since)) {
                    judgedStart = warmup.start();
                }
            }
        }
        return judgedStart == warmup.start();
    }

    private boolean isScouting(long now) {
        long warm = batches.get(Math.min(warmup.settled(), batches.size() - 1)).startNanos();
        return earlier.isEmpty()
                && now < limits.budget()
                && (now < Math.max(limits.scout(), warm + warm / 2) || hasBeenFaster());
    }

    /**
     * A slow call that is compiled in the middle of its loop loses that code when it first leaves the loop, and then runs
     * several times slower, with the compiler idle, for a dozen calls or more.
     */
    private boolean hasBeenFaster() {
        if (batches.get(batches.size() - 1).endCalls() > FEW_CALLS) {
            return false;
        }
        double[] times = Stats.of(SampleBatch.samplesOf(batches), Sample::ownPerCall);
        return Arrays.stream(times)
                        .skip(Math.max(0, times.length - RECENT_SAMPLES))
                        .max()
                        .orElseThrow()
                > 2 * Arrays.stream(times).min().orElseThrow();
    }

    private boolean hasEnough(long now, long since) {
        List<Sample> samples = SampleBatch.samplesOf(measured());
        long measuredNanos = SampleBatch.sum(samples, Sample::spanNanos);
        long faultingNanos = ownFaults
                ? 0
                : sinceStart().stream()
                        .filter(SampleBatch::faulting)
                        .mapToLong(SampleBatch::elapsedNanos)
                        .sum();
        boolean waitedOut = faultingNanos > 0 && now >= limits.faultCap();
        boolean outOfPatience = waitedOut || since - faultingNanos >= limits.patience();
        if (faultingNanos > 0 && measuredNanos < limits.clean()) {
            // Later forks inherit this finding, so it takes the whole wait, and faults to the end of it.
            ownFaults = waitedOut && batches.get(batches.size() - 1).faulting();
            return ownFaults && hasEnough(now, since);
        }
        if (samples.isEmpty()
                || (!outOfPatience && (measuredNanos < limits.measure() || samples.size() < MIN_SAMPLES))) {
            return false;
        }
        SampleFilter filter = new SampleFilter(samples, quietValue());
        if (outOfPatience ? isWorthSaving(filter, since - faultingNanos, now) : awaitsClean(samples, filter)) {
            return false;
        }
        // How long to watch for rare costs is fixed beforehand. Stopping on their count would bias their rate.
        if (since < Math.min(RARE_COUNT * periodNanos, limits.scout())) {
            return false;
        }
        if (!warmup.confirm(SampleFilter.preferQuiet(samples, quietValue(), limits.clean()))) {
            return false;
        }
        SampleFilter.Rare rare = filter.rare();
        if (earlier.isEmpty() && rare.share() > RARE_SHARE) {
            periodNanos = measuredNanos / rare.count();
        }
        return true;
    }

    private boolean awaitsClean(List<Sample> samples, SampleFilter filter) {
        SampleFilter awaited = sizer.nanosPerCall() > MAX_AWAITED_NANOS ? new SampleFilter(samples, 0) : filter;
        return !awaited.hasClean(limits.clean());
    }

    /** A fork that never met a quiet core is wasted, so it waits on for as long as warming up another would take. */
    private boolean isWorthSaving(SampleFilter filter, long waited, long now) {
        return !limits.paired()
                && filter.usesProbe()
                && sizer.nanosPerCall() <= MAX_AWAITED_NANOS
                && waited < limits.patience() + Math.min(now - waited, limits.patience())
                && !filter.hasClean(limits.leastClean());
    }

    private double quietValue() {
        return sizer.nanosPerCall() > MAX_PROBED_NANOS || SampleBatch.helped(sinceStart()) ? 0 : quiet.value();
    }

    private List<SampleBatch> sinceStart() {
        return batches.subList(warmup.start(), batches.size());
    }

    /** A stretch in which the heap grows is warm-up too, even when it comes late. */
    private List<SampleBatch> measured() {
        return sinceStart().stream().filter(batch -> ownFaults || !batch.faulting()).toList();
    }

    /** Faults that allocation explains come from the heap, and may only have outlasted the wait. */
    private boolean keepsHeapFaults() {
        List<Sample> samples = SampleBatch.samplesOf(measured());
        return Taint.PAGE_FAULTS.in(new SampleFilter(samples, 0).kept())
                && Sample.explains(SampleBatch.sum(samples, Sample::bytes), SampleBatch.sum(samples, Sample::faults));
    }

    @Override
    public long turnNanos() {
        return sizer.turnNanos();
    }

    @Override
    public boolean keepsPace() {
        return true;
    }

    @Override
    public int start() {
        return warmup.start();
    }

    @Override
    public void startAt(int turn) {
        warmup.startAt(turn);
    }

    @Override
    public ForkSamples recording() {
        return new ForkSamples(
                batches,
                measured(),
                warmup.settled(),
                warmup.steady() && !keepsHeapFaults(),
                quietValue(),
                limits.leastClean(),
                ForkSamples.Reading.CLEAN_MEAN);
    }

    @Override
    public Optional<WarmupHint> hint() {
        // Only the first fork raises the warm-up: one that met noise would otherwise lengthen all that follow it.
        return Optional.of(
                new WarmupHint(earlier.map(WarmupHint::warmupCalls).orElse(warmup.hintCalls()), periodNanos, ownFaults));
    }
}
