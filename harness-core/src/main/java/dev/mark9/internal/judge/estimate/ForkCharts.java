package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.Distribution;
import dev.mark9.internal.common.data.Timeline;
import dev.mark9.internal.common.stats.Density;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Summary;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The compact pictures of a fork that a result keeps in place of its samples. */
final class ForkCharts {
    private static final int MAX_ROWS = 100;
    private static final int BLOCKS = 5;
    private static final int MAX_BINS = 60;
    private static final double FINEST_BIN = 0.002;
    private static final double PEAK_RESOLUTION = 0.02;

    private ForkCharts() {}

    static Distribution distribution(List<Sample> clean, SampleFilter filter, double operationsPerCall) {
        double[] values = Stats.of(clean, sample -> filter.perCall(sample) / operationsPerCall);
        Summary summary = Summary.of(values);
        int n = clean.size();
        int blocks = Math.min(BLOCKS, n);
        double[] blockNs = IntStream.range(0, blocks)
                .mapToDouble(i -> filter.mean(clean.subList(i * n / blocks, (i + 1) * n / blocks)) / operationsPerCall)
                .toArray();
        // The width suits the bulk of the samples, and grows until the stragglers do not make too many bins.
        double width = Math.max(FINEST_BIN, Math.log(Stats.quantile(values, 0.95) / Stats.quantile(values, 0.05)) / 30);
        Map<Long, Integer> bins = bin(values, width);
        while (bins.size() > MAX_BINS) {
            width *= 1.5;
            bins = bin(values, width);
        }
        float[] binNs = new float[bins.size()];
        int i = 0;
        for (long bin : bins.keySet()) {
            binNs[i++] = brief(Math.exp(bin * width));
        }
        return new Distribution(
                summary,
                Density.mvalue(values),
                Density.peaks(values, PEAK_RESOLUTION),
                blockNs,
                binNs,
                bins.values().stream().mapToInt(Integer::intValue).toArray());
    }

    private static Map<Long, Integer> bin(double[] values, double width) {
        Map<Long, Integer> bins = new TreeMap<>();
        for (double value : values) {
            bins.merge(Math.round(Math.log(value) / width), 1, Integer::sum);
        }
        return bins;
    }

    static Timeline timeline(
            List<SampleBatch> batches, IntPredicate isMeasured, SampleFilter filter, double operationsPerCall) {
        int perRow = (batches.size() + MAX_ROWS - 1) / MAX_ROWS;
        int rows = (batches.size() + perRow - 1) / perRow;
        Timeline line = new Timeline(
                new float[rows],
                new int[rows],
                new int[rows],
                new float[rows],
                new float[rows],
                new ArrayList<>(),
                new boolean[rows]);
        for (int row = 0; row < rows; row++) {
            List<SampleBatch> part = batches.subList(row * perRow, Math.min(batches.size(), (row + 1) * perRow));
            List<Sample> samples = SampleBatch.samplesOf(part);
            List<Sample> clean = filter.clean(samples);
            List<Sample> discarded = samples.stream()
                    .filter(sample -> filter.taints(sample) != 0)
                    .toList();
            line.seconds()[row] = brief(part.get(part.size() - 1).endNanos() / 1e9);
            line.samples()[row] = samples.size();
            line.discarded()[row] = discarded.size();
            line.cleanNs()[row] = clean.isEmpty() ? 0 : brief(filter.mean(clean) / operationsPerCall);
            line.discardedNs()[row] =
                    discarded.isEmpty() ? 0 : brief(ForkFigures.rawPerCall(discarded) / operationsPerCall);
            line.cause()
                    .add(ForkFigures.discards(discarded, filter).entrySet().stream()
                            .filter(entry -> entry.getValue() > 0)
                            .max(Map.Entry.comparingByValue())
                            .map(Map.Entry::getKey)
                            .orElse(""));
            line.measured()[row] =
                    IntStream.range(row * perRow, row * perRow + part.size()).anyMatch(isMeasured);
        }
        return line;
    }

    /** Four digits are plenty for a picture, and halve the file. */
    private static float brief(double value) {
        return new BigDecimal(value, new MathContext(4)).floatValue();
    }
}
