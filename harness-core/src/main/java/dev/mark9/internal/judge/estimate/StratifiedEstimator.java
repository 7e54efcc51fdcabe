package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Estimates the cost of a call from filtered samples.
 *
 * <p>A long sample is likelier to be tainted, so plain discarding would drop a benchmark's rare slow calls. Hence samples
 * are put in strata by their own time, and each stratum's clean mean is weighted by its share of <em>all</em> calls. There
 * are two levels of strata. The outer are coarse, and allow for what a busy core adds, so that it does not move a sample between
 * them. The inner are fine, and undo the selection by preemption, which does not change a sample's own time.
 */
public record StratifiedEstimator(SampleFilter filter) {
    private static final double COARSE = 3;
    private static final double FINE = 1.3;

    /** The cost of a call. */
    public double estimate() {
        List<Sample> placeable = placeable();
        return weighted(placeable, filter.perCallIfQuiet(placeable), COARSE, stratum -> {
            // Rare calls in which the core was never seen quiet still have to count.
            List<Sample> pool = orElse(
                    filter.calmest(filter.without(stratum, ~Taint.PREEMPTED.bit())),
                    orElse(filter.without(stratum, Taint.BUSY_CORE.bit()), stratum));
            return weighted(pool, filter::perCall, FINE, alike -> filter.mean(orElse(filter.clean(alike), alike)));
        });
    }

    /** The collector pauses, per call, that {@link #estimate} leaves out. */
    public double pausePerCall() {
        return Taint.GC.in(filter.kept())
                ? 0
                : (double) SampleBatch.sum(filter.samples(), Sample::pauseNanos)
                        / SampleBatch.sum(filter.samples(), Sample::calls);
    }

    /**
     * Costs that come now and then.
     *
     * @param count the samples that had one
     * @param extraNanos the time that they added
     * @param spanNanos the time in which they came
     */
    public record Rare(int count, double extraNanos, double spanNanos) {
        public Rare plus(Rare other) {
            return new Rare(count + other.count, extraNanos + other.extraNanos, spanNanos + other.spanNanos);
        }
    }

    /** Slow calls and collections. */
    public Rare rare() {
        List<Sample> placeable = placeable();
        double usual = Stats.median(Stats.of(placeable, filter::perCall));
        int count = 0;
        double extra = 0;
        for (Sample sample : placeable) {
            double excess = (double) (sample.ownNanos() + sample.pauseNanos()) - usual * (double) sample.calls();
            if (excess > (COARSE - 1) * usual * (double) sample.calls()) {
                count++;
                extra += excess;
            }
        }
        double own = (double) SampleBatch.sum(placeable, sample -> sample.ownNanos() + sample.pauseNanos());
        double span = (double) SampleBatch.sum(filter.samples(), Sample::spanNanos);
        return new Rare(count, extra / own * span, span);
    }

    /** Loading classes and meeting new pages add an unknown amount to a sample's own time, so that its stratum cannot be told. */
    private List<Sample> placeable() {
        return orElse(
                filter.without(filter.samples(), Taint.CLASS_LOADING.bit() | Taint.PAGE_FAULTS.bit()),
                filter.samples());
    }

    /** Strata are powers of {@code base} above the median; the first holds everything up to {@code base} times it. */
    private double weighted(
            List<Sample> some, ToDoubleFunction<Sample> perCall, double base, ToDoubleFunction<List<Sample>> cost) {
        double median = Stats.median(Stats.of(some, perCall));
        Map<Integer, List<Sample>> strata = new TreeMap<>();
        for (Sample sample : some) {
            double ratio = perCall.applyAsDouble(sample) / median;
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

    private static List<Sample> orElse(List<Sample> wanted, List<Sample> fallback) {
        return wanted.isEmpty() ? fallback : wanted;
    }
}
