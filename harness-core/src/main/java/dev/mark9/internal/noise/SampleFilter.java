package dev.mark9.internal.noise;

import dev.mark9.internal.stats.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Parts clean samples from tainted ones, and estimates the cost of a call.
 *
 * <p>Samples are discarded by cause and never by value. But a long sample is likelier to be tainted, so plain
 * discarding would drop a benchmark's rare slow calls. Hence samples are put in strata by their own time, and each
 * stratum's clean mean is weighted by its share of <em>all</em> calls. There are two levels of strata. The outer are so
 * coarse that a busy core does not move a sample between them. The inner are fine, and undo the selection by
 * preemption, which does not change a sample's own time.
 */
public final class SampleFilter {
    /** A cause that taints more than this share of the samples is the benchmark's own. */
    private static final double OWN_SHARE = 0.75;

    private static final double COARSE = 3;
    private static final double FINE = 1.3;
    private static final int MIN_QUIET_SAMPLES = 5;
    /** Causes that add an unknown amount to a sample's own time, so that its stratum cannot be told. */
    private static final int UNPLACEABLE = Taint.CLASS_LOADING.bit() | Taint.PAGE_FAULTS.bit();

    private final List<Sample> samples;
    private final double quiet;
    private final int kept;

    /**
     * Sifts one or more samples.
     *
     * @param quiet the probe's quiet value, or 0 to do without the probe
     */
    public SampleFilter(List<Sample> samples, double quiet) {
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

    /** A filter that uses the probe if that leaves enough clean samples, and otherwise ignores it. */
    public static SampleFilter preferQuiet(List<Sample> samples, double quiet, long minCleanNanos) {
        SampleFilter filter = new SampleFilter(samples, quiet);
        return quiet == 0 || filter.hasClean(minCleanNanos) ? filter : new SampleFilter(samples, 0);
    }

    public boolean usesProbe() {
        return quiet > 0;
    }

    /** The causes that are not discarded, because nearly every sample has them. */
    public int kept() {
        return kept;
    }

    /** Why a sample is discarded; 0 if it is clean. */
    public int taints(Sample sample) {
        return (sample.taints() & ~kept & ~(sample.faultsOutsideHeap() ? Taint.PAGE_FAULTS.bit() : 0))
                | (quiet == 0 || QuietLevelDetector.isQuiet(sample, quiet) ? 0 : Taint.BUSY_CORE.bit());
    }

    public List<Sample> clean(List<Sample> some) {
        return some.stream().filter(sample -> taints(sample) == 0).toList();
    }

    public boolean hasClean(long minNanos) {
        List<Sample> clean = clean(samples);
        return clean.size() >= MIN_QUIET_SAMPLES && SampleBatch.sum(clean, Sample::spanNanos) >= minNanos;
    }

    /** The time that counts for a sample. */
    public long nanos(Sample sample) {
        return sample.ownNanos() + (Taint.GC.in(kept) ? sample.pauseNanos() : 0);
    }

    public double perCall(Sample sample) {
        return (double) nanos(sample) / sample.calls();
    }

    /** Total time over total calls. */
    public double mean(List<Sample> some) {
        return (double) SampleBatch.sum(some, this::nanos) / SampleBatch.sum(some, Sample::calls);
    }

    /** The cost of a call. */
    public double estimate() {
        return weighted(placeable(), COARSE, stratum -> {
            // Rare calls in which the core was never seen quiet still have to count.
            List<Sample> pool = firstNonEmpty(
                    without(stratum, ~Taint.PREEMPTED.bit()), without(stratum, Taint.BUSY_CORE.bit()), stratum);
            return weighted(pool, FINE, alike -> mean(firstNonEmpty(clean(alike), alike)));
        });
    }

    /** The collector pauses, per call, that {@link #estimate} leaves out. */
    public double pausePerCall() {
        return Taint.GC.in(kept) ? 0 : (double) SampleBatch.sum(samples, Sample::pauseNanos) / SampleBatch.sum(samples, Sample::calls);
    }

    /**
     * Costs that come now and then.
     *
     * @param count the samples that had one
     * @param share their part of the time
     */
    public record Rare(int count, double share) {}

    /** Slow calls and collections. */
    public Rare rare() {
        List<Sample> placeable = placeable();
        double usual = Stats.median(Stats.of(placeable, this::perCall));
        int count = 0;
        double extra = 0;
        for (Sample sample : placeable) {
            double excess = (double) (sample.ownNanos() + sample.pauseNanos()) - usual * (double) sample.calls();
            if (excess > (COARSE - 1) * usual * (double) sample.calls()) {
                count++;
                extra += excess;
            }
        }
        return new Rare(count, extra / (double) SampleBatch.sum(placeable, sample -> sample.ownNanos() + sample.pauseNanos()));
    }

    private List<Sample> placeable() {
        return firstNonEmpty(without(samples, UNPLACEABLE), samples);
    }

    private List<Sample> without(List<Sample> some, int causes) {
        return some.stream().filter(sample -> (taints(sample) & causes) == 0).toList();
    }

    /** Strata are powers of {@code base} above the median; the first holds everything up to {@code base} times it. */
    private double weighted(List<Sample> some, double base, ToDoubleFunction<List<Sample>> cost) {
        double median = Stats.median(Stats.of(some, this::perCall));
        Map<Integer, List<Sample>> strata = new TreeMap<>();
        for (Sample sample : some) {
            double ratio = perCall(sample) / median;
            strata.computeIfAbsent(
                            ratio < base ? 0 : (int) (Math.log(ratio) / Math.log(base)), key -> new ArrayList<>())
                    .add(sample);
        }
        double nanos = 0;
        for (List<Sample> stratum : strata.values()) {
            nanos += cost.applyAsDouble(stratum) * (double) SampleBatch.sum(stratum, Sample::calls);
        }
        return nanos / (double) SampleBatch.sum(some, Sample::calls);
    }

    @SafeVarargs
    private static List<Sample> firstNonEmpty(List<Sample>... lists) {
        for (List<Sample> list : lists) {
            if (!list.isEmpty()) {
                return list;
            }
        }
        return List.of();
    }
}
