package dev.mark9.internal.estimate;

import dev.mark9.internal.noise.Contention;
import dev.mark9.internal.noise.Sample;
import dev.mark9.internal.noise.SampleBatch;
import dev.mark9.internal.noise.SampleFilter;
import dev.mark9.internal.noise.Taint;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.SampleData;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.worker.protocol.Signal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Reduces a fork's recording to what a result keeps of it. */
public final class ForkFigures {
    private static final Map<Taint, String> IDS =
            Arrays.stream(Taint.values()).collect(Collectors.toMap(taint -> taint, Taint::id));

    private ForkFigures() {}

    /** The figures of a fork that has no counters. */
    public static ForkData of(ForkSamples recording, OperationScale scale, boolean keepSamples) {
        return of(recording, scale, new long[0], keepSamples);
    }

    /**
     * The figures.
     *
     * @param lastSecondaries those that came with the teardown
     */
    public static ForkData of(ForkSamples recording, OperationScale scale, long[] lastSecondaries, boolean keepSamples) {
        double operationsPerCall = scale.operationsPerCall();
        List<Sample> samples = SampleBatch.samplesOf(recording.measured());
        boolean raw = recording.reading() == ForkSamples.Reading.RAW;
        SampleFilter probed = new SampleFilter(samples, recording.quiet());
        SampleFilter anyCore = new SampleFilter(samples, 0);
        List<List<Sample>> iterations =
                recording.iterations().stream().map(SampleBatch::samplesOf).toList();
        // An iteration may have an input of its own, so none can be left out for want of a quiet core.
        SampleFilter filter = iterations.stream().anyMatch(each -> probed.clean(each).isEmpty())
                ? anyCore
                : SampleFilter.preferQuiet(samples, recording.quiet(), recording.minCleanNanos());
        double quiet = filter.usesProbe() ? recording.quiet() : 0;
        double anyCoreNanos = mean(iterations, scale, each -> figure(recording, each, 0));
        double pauseNanos = raw
                ? 0
                : iterations.size() == 1
                        ? anyCore.pausePerCall()
                        : Math.max(
                                0,
                                mean(
                                                iterations,
                                                scale,
                                                each -> figure(recording, each, 0) + new SampleFilter(each, 0).pausePerCall())
                                        - anyCoreNanos);
        // Where nothing is discarded, the statistics and the timeline show what the clock read too.
        List<Sample> clean = raw ? samples.stream().map(Sample::asRead).toList() : filter.clean(samples);
        double operations = (double) SampleBatch.sum(samples, Sample::calls) * operationsPerCall;
        Set<SampleBatch> measured = Collections.newSetFromMap(new IdentityHashMap<>());
        measured.addAll(recording.measured());
        List<SampleBatch> batches = recording.batches();
        return new ForkData(
                mean(iterations, scale, each -> figure(recording, each, quiet)) / operationsPerCall,
                anyCoreNanos / operationsPerCall,
                pauseNanos / operationsPerCall,
                mean(iterations, scale, ForkFigures::rawPerCall) / operationsPerCall,
                samples.get(0).bytes() < 0 ? null : (double) SampleBatch.sum(samples, Sample::bytes) / operations,
                filter.usesProbe(),
                recording.quiet(),
                filter.usesProbe() ? Stats.median(Stats.of(clean, Sample::paceNanos)) : 0,
                recording.steady(),
                recording.measured().get(0).startNanos() / 1e9,
                batches.get(batches.size() - 1).endNanos() / 1e9,
                (long) Math.ceil(operations),
                samples.size(),
                scale.threaded() ? 0 : probed.clean(samples).size(),
                samples.get(samples.size() - 1).calls(),
                Stats.median(Stats.of(
                        samples,
                        sample -> scale.timedCalls() > 0
                                ? (double) sample.nanos() * scale.timedCalls() / sample.calls()
                                : sample.nanos())),
                SampleBatch.sum(samples, Sample::gcCount),
                SampleBatch.sum(samples, Sample::pauseNanos) / 1e6,
                discards(raw ? List.of() : samples, probed),
                raw ? List.of() : Taint.ids(filter.kept()),
                unobserved(recording, samples, scale),
                Contention.lostShare(recording.measured(), scale.threaded(), raw),
                ForkTrends.of(recording, quiet),
                ForkCharts.distribution(clean.isEmpty() ? samples : clean, filter, operationsPerCall),
                ForkCharts.timeline(
                        raw ? batches.stream().map(SampleBatch::asRead).toList() : batches,
                        turn -> measured.contains(batches.get(turn)),
                        probed,
                        operationsPerCall),
                ForkMetrics.metrics(batches, measured, lastSecondaries, scale),
                ForkMetrics.latencies(recording.measured(), operationsPerCall * scale.timedCalls()),
                keepSamples ? everySample(batches, measured, probed) : null);
    }

    /** The plain mean of the iterations' scores, as a time. */
    private static double mean(List<List<Sample>> iterations, OperationScale scale, ToDoubleFunction<List<Sample>> nanos) {
        double[] times = Stats.of(iterations, nanos);
        return times.length == 1
                ? times[0]
                : scale.rate()
                        ? 1
                                / Stats.mean(Arrays.stream(times)
                                        .map(time -> 1 / time)
                                        .toArray())
                        : Stats.mean(times);
    }

    private static List<String> unobserved(ForkSamples recording, List<Sample> samples, OperationScale scale) {
        return Taint.ids((samples.get(0).faults() < 0 ? Taint.PAGE_FAULTS.bit() : 0)
                | (scale.threaded() || recording.measured().get(0).load().waitNanos() == Signal.ABSENT
                        ? Taint.PREEMPTED.bit()
                        : 0)
                | (recording.quiet() == 0 ? Taint.BUSY_CORE.bit() : 0));
    }

    private static double figure(ForkSamples recording, List<Sample> samples, double quiet) {
        return switch (recording.reading()) {
            case CLEAN_MEAN -> new SampleFilter(samples, quiet).estimate();
            case RAW -> rawPerCall(samples);
            case MINIMUM ->
                samples.stream()
                        .mapToDouble(sample -> (double) sample.nanos() / sample.calls())
                        .min()
                        .orElseThrow();
        };
    }

    static double rawPerCall(List<Sample> samples) {
        return (double) SampleBatch.sum(samples, Sample::nanos) / SampleBatch.sum(samples, Sample::calls);
    }

    static Map<String, Long> discards(List<Sample> samples, SampleFilter filter) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Taint taint : Taint.values()) {
            counts.put(IDS.get(taint), SampleBatch.sum(samples, sample -> taint.in(filter.taints(sample)) ? 1 : 0));
        }
        return counts;
    }

    private static List<SampleData> everySample(List<SampleBatch> batches, Set<SampleBatch> measured, SampleFilter filter) {
        List<SampleData> all = new ArrayList<>();
        for (int i = 0; i < batches.size(); i++) {
            for (Sample sample : batches.get(i).samples()) {
                List<String> taints = Taint.ids(sample.taints() | filter.taints(sample));
                all.add(new SampleData(i, measured.contains(batches.get(i)), sample.calls(), sample.nanos(), taints));
            }
        }
        return all;
    }
}
