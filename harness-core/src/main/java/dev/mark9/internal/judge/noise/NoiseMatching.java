package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Sets forks side by side under equal noise, so that a comparison need not wait for a quiet core. Samples are put in strata
 * by the probe's reading, and all forks' strata get the same weights, however much of each they happened to meet.
 */
public final class NoiseMatching {
    /** A stratum spans readings that differ by this much. On replayed pairs, strata find 90% of slowdowns of 5%, and plain means 71%. */
    private static final double STRATUM = 2 * Probe.TOLERANCE;

    /** If the readings on the two sides of a sample differ by more, its noise is not known. */
    private static final double STEADY = 0.1;

    /** A sample this many times the median holds a rare cost, and says nothing of the noise. */
    private static final double RARE = 3;

    private static final int MIN_SAMPLES = 8;
    private static final double MIN_SHARE = 0.2;

    private NoiseMatching() {}

    /** Whether the probe has told enough of all these forks. */
    public static boolean applies(List<QuietFilter> forks) {
        return forks.size() > 1
                && forks.stream()
                        .allMatch(fork -> Probe.ran(fork.quietRatio())
                                && fork.quietRatio().kind()
                                        == forks.get(0).quietRatio().kind());
    }

    /** For each fork, the factor that corrects its time to the noise that all the forks met. Empty if they met too little of the same noise. */
    public static Optional<double[]> factors(List<QuietFilter> filters, List<List<Sample>> forks) {
        return match(filters, forks)
                .map(match -> IntStream.range(0, forks.size())
                        .mapToDouble(i -> Math.exp(match.logTime(i))
                                / match.forks.get(i).filter.mean(match.forks.get(i).usual))
                        .toArray());
    }

    /**
     * The last fork's time over the first fork's.
     *
     * @param log its logarithm
     * @param error the standard error of that
     */
    public record Ratio(double log, double error) {}

    /** The ratio under equal noise; empty if they met too little of it. Samples of one turn are alike, so the error is that of whole turns. */
    public static Optional<Ratio> ratio(List<QuietFilter> filters, List<List<SampleBatch>> forks) {
        int last = forks.size() - 1;
        return match(filters, forks.stream().map(SampleBatch::samplesOf).toList())
                .map(match -> {
                    double[] first = match.residuals(0, forks.get(0));
                    double[] second = match.residuals(last, forks.get(last));
                    double variance = IntStream.range(0, Math.min(first.length, second.length))
                            .mapToDouble(turn -> Math.pow(second[turn] - first[turn], 2))
                            .sum();
                    return new Ratio(match.logTime(last) - match.logTime(0), Math.sqrt(variance));
                });
    }

    private static Optional<Match> match(List<QuietFilter> filters, List<List<Sample>> forks) {
        if (!applies(filters)) {
            return Optional.empty();
        }
        List<Strata> all = IntStream.range(0, forks.size())
                .mapToObj(i -> Strata.of(forks.get(i), filters.get(i).quietRatio()))
                .toList();
        Map<Long, Double> weights = new TreeMap<>();
        for (long stratum : all.get(0).byReading.keySet()) {
            List<List<Sample>> each = all.stream().map(fork -> fork.in(stratum)).toList();
            if (each.stream().noneMatch(List::isEmpty)) {
                weights.put(stratum, harmonicMean(each));
            }
        }
        double matched =
                weights.values().stream().mapToDouble(Double::doubleValue).sum();
        weights.replaceAll((stratum, weight) -> weight / matched);
        return matched < MIN_SAMPLES
                        || matched
                                < MIN_SHARE
                                        * harmonicMean(
                                                all.stream().map(Strata::usual).toList())
                ? Optional.empty()
                : Optional.of(new Match(all, weights));
    }

    /** The strata that all the forks have, with weights that add up to 1. */
    private record Match(List<Strata> forks, Map<Long, Double> weights) {
        double logTime(int fork) {
            Strata strata = forks.get(fork);
            return weights.entrySet().stream()
                    .mapToDouble(each -> each.getValue() * Math.log(strata.filter.mean(strata.in(each.getKey()))))
                    .sum();
        }

        /** By how much each of a fork's turns has moved its {@link #logTime}. */
        double[] residuals(int fork, List<SampleBatch> turns) {
            Strata strata = forks.get(fork);
            IdentityHashMap<Sample, Double> moves = new IdentityHashMap<>();
            weights.forEach((stratum, weight) -> {
                List<Sample> alike = strata.in(stratum);
                double mean = strata.filter.mean(alike);
                alike.forEach(sample ->
                        moves.put(sample, weight * (strata.filter.perCall(sample) / mean - 1) / alike.size()));
            });
            return Stats.of(
                    turns,
                    turn -> turn.samples().stream()
                            .mapToDouble(sample -> moves.getOrDefault(sample, 0.0))
                            .sum());
        }
    }

    /** The variance of a difference between the groups' means goes with the inverse of this. */
    private static double harmonicMean(List<List<Sample>> groups) {
        return 1 / Stats.mean(Stats.of(groups, group -> 1.0 / group.size()));
    }

    /** Whether the core got busier between two stretches, if the time rose, or quieter if it fell. */
    public static boolean explains(List<Sample> before, List<Sample> after, double ratio) {
        double change = Math.log(reading(after) / reading(before));
        return Double.isFinite(change) && change * Math.signum(Math.log(ratio)) > Probe.TOLERANCE;
    }

    private static double reading(List<Sample> samples) {
        return Stats.median(Stats.of(samples, sample -> Math.max(0, sample.probeAfter())));
    }

    private record Strata(SampleFilter filter, List<Sample> usual, Map<Long, List<Sample>> byReading) {
        static Strata of(List<Sample> samples, QuietRatio quietRatio) {
            SampleFilter filter = SampleFilter.anyCore(samples);
            List<Sample> clean = filter.clean(samples);
            double median = Stats.median(Stats.of(clean, filter::perCall));
            List<Sample> usual = clean.stream()
                    .filter(sample -> filter.perCall(sample) < RARE * median)
                    .toList();
            double quiet = Signal.PROBE_SCALE * (Probe.isKnown(quietRatio) ? quietRatio.ratio() : 1);
            Map<Long, List<Sample>> byReading = new TreeMap<>();
            for (Sample sample : usual) {
                double before = Math.log((double) sample.probeBefore() / quiet);
                double after = Math.log((double) sample.probeAfter() / quiet);
                if (Math.abs(after - before) < STEADY) {
                    byReading
                            .computeIfAbsent(Math.round((before + after) / 2 / STRATUM), key -> new ArrayList<>())
                            .add(sample);
                }
            }
            return new Strata(filter, usual, byReading);
        }

        List<Sample> in(long stratum) {
            return byReading.getOrDefault(stratum, List.of());
        }
    }
}
