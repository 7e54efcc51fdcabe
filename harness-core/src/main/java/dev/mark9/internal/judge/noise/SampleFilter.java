package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.stats.Stats;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Tells clean samples from tainted ones. A sample is discarded for a cause that was observed, and never for its value. */
public final class SampleFilter {
    /** A cause that taints more than this share of the samples is the benchmark's own. */
    private static final double OWN_SHARE = 0.75;

    private static final int MIN_CLEAN_SAMPLES = 5;
    /** A longer calm than this says no more of a sample. */
    private static final long ENOUGH_CALM_NANOS = 3_000_000;

    /** On replayed traces, keeping to the calmest samples lowers the error from 2.55% to 2.25%. */
    private static final int MIN_CALMEST = 16;

    private final List<Sample> samples;
    private final QuietRatio quiet;
    private final int kept;

    SampleFilter(List<Sample> samples, QuietRatio quiet) {
        this.samples = samples;
        this.quiet = quiet;
        int own = 0;
        for (Taint taint : Taint.values()) {
            if (SampleBatch.sum(samples, sample -> sample.has(taint) ? 1 : 0) > OWN_SHARE * samples.size()) {
                own |= taint.bit();
            }
        }
        this.kept = own;
    }

    /** One that ignores the probe. */
    public static SampleFilter anyCore(List<Sample> samples) {
        return QuietFilter.NONE.strict(samples);
    }

    /** One that treats the probe as this does. */
    public SampleFilter over(List<Sample> others) {
        return new SampleFilter(others, quiet);
    }

    public List<Sample> samples() {
        return samples;
    }

    public boolean usesProbe() {
        return Probe.ran(quiet);
    }

    /** The causes that are not discarded, because nearly every sample has them. */
    public int kept() {
        return kept;
    }

    /** Why a sample is discarded; 0 if it is clean. */
    public int taints(Sample sample) {
        return (sample.taints() & ~kept & ~(sample.faultsOutsideHeap() ? Taint.PAGE_FAULTS.bit() : 0))
                | (isBusy(sample) ? Taint.BUSY_CORE.bit() : 0);
    }

    public List<Sample> clean(List<Sample> some) {
        return without(some, ~0);
    }

    /** Those that are not discarded for any of these causes. */
    public List<Sample> without(List<Sample> some, int causes) {
        return some.stream().filter(sample -> (taints(sample) & causes) == 0).toList();
    }

    /**
     * Those of some samples that lay farthest from a change in the probe's readings and from their turn's start: a third of them
     * at least. A neighbour's bursts come in crowds, so one that began and ended between two readings is likeliest next to one that was seen.
     */
    public List<Sample> calmest(List<Sample> some) {
        if (!usesProbe() || some.size() <= MIN_CALMEST) {
            return some;
        }
        long[] calm = some.stream().mapToLong(Sample::calmNanos).sorted().toArray();
        long least = Math.min(ENOUGH_CALM_NANOS, calm[calm.length - Math.max(MIN_CALMEST, calm.length / 3)]);
        return some.stream().filter(sample -> sample.calmNanos() >= least).toList();
    }

    public boolean hasClean(long minNanos) {
        List<Sample> clean = clean(samples);
        return clean.size() >= MIN_CLEAN_SAMPLES && SampleBatch.sum(clean, Sample::spanNanos) >= minNanos;
    }

    /** The time that counts for a sample. */
    public long nanos(Sample sample) {
        return sample.ownNanos() + (Taint.GC.in(kept) ? sample.pauseNanos() : 0);
    }

    public double perCall(Sample sample) {
        return (double) nanos(sample) / sample.calls();
    }

    /** Roughly what each of these samples would have taken for a call on a quiet core. It serves to sort them, and is in no figure. */
    public ToDoubleFunction<Sample> perCallIfQuiet(List<Sample> some) {
        double[] onQuiet = Stats.of(without(some, Taint.BUSY_CORE.bit()), this::perCall);
        double[] onBusy =
                some.stream().filter(this::isBusy).mapToDouble(this::perCall).toArray();
        if (onQuiet.length == 0 || onBusy.length == 0) {
            return this::perCall;
        }
        // Slow calls are the likeliest to meet a neighbour, so the faster samples of each kind are compared.
        double ratio = Stats.quantile(onBusy, 0.25) / Stats.quantile(onQuiet, 0.25);
        double slowdown = Math.max(1, Math.min(QuietForks.WORST_NEIGHBOUR, ratio));
        return sample -> perCall(sample) / (isBusy(sample) ? slowdown : 1);
    }

    private boolean isBusy(Sample sample) {
        return usesProbe() && !Probe.isQuiet(sample, quiet);
    }

    /** Total time over total calls. */
    public double mean(List<Sample> some) {
        return (double) SampleBatch.sum(some, this::nanos) / SampleBatch.sum(some, Sample::calls);
    }

    /** The log of the processor's cycle time beside a clean sample, up to a constant; 0 without the probe. */
    public double logPace(Sample clean) {
        return usesProbe() ? Math.log((double) clean.paceNanos()) : 0;
    }
}
