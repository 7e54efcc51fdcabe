package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.SampleData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.Contention;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reduces a fork's samples to what a result keeps of them. */
public final class ForkFigures {
    private final ForkSamples recording;
    private final OperationScale scale;
    private final List<List<Sample>> iterations;
    private final List<Sample> samples;
    private final List<SampleBatch> kept;
    private final boolean raw;

    private ForkFigures(ForkSamples recording, OperationScale scale) {
        this.recording = recording;
        this.scale = scale;
        kept = recording.iterations().stream()
                .flatMap(each -> recording.counted(each).stream())
                .toList();
        iterations = recording.iterations().stream()
                .map(recording::counted)
                .map(SampleBatch::samplesOf)
                .toList();
        samples = SampleBatch.samplesOf(recording.measured());
        raw = recording.reading() == ForkSamples.Reading.RAW || recording.reading() == ForkSamples.Reading.WINDOWS;
    }

    /** The figures of a fork that has no counters. */
    public static ForkData of(ForkSamples recording, OperationScale scale) {
        return of(recording, scale, new long[0], new double[0], false);
    }

    /**
     * The figures.
     *
     * @param lastSecondaries the secondary results that came with the teardown
     * @param matching its {@link CommonNoise#factors}, if it has any
     */
    public static ForkData of(
            ForkSamples recording,
            OperationScale scale,
            long[] lastSecondaries,
            double[] matching,
            boolean keepSamples) {
        return new ForkFigures(recording, scale).figures(lastSecondaries, matching, keepSamples);
    }

    private ForkData figures(long[] lastSecondaries, double[] matching, boolean keepSamples) {
        SampleFilter strict = recording.quiet().strict(samples);
        SampleFilter chosen = recording.quiet().lenientForAll(iterations, recording.minCleanNanos());
        // Where nothing is discarded, the statistics and the timeline show what the clock read too.
        List<Sample> clean =
                raw ? samples.stream().map(Sample::asRead).toList() : chosen.calmest(chosen.clean(samples));
        List<SampleBatch> batches = recording.batches();
        List<SampleBatch> counted = recording.measured();
        Set<SampleBatch> measured = Collections.newSetFromMap(new IdentityHashMap<>());
        measured.addAll(counted);
        return new ForkData(
                times(chosen, matching),
                recording.quiet().describe(chosen, clock(chosen)),
                new ForkData.Progress(
                        recording.steady(),
                        counted.get(0).startNanos() / 1e9,
                        batches.get(batches.size() - 1).endNanos() / 1e9,
                        recording.stopReason()),
                counts(strict),
                new ForkData.Taints(
                        raw ? discardedWindows(strict) : discards(samples, strict),
                        raw ? List.of() : Taint.ids(chosen.kept()),
                        recording.quiet().unobserved(counted, scale.threaded()),
                        Contention.lostShare(kept, scale.threaded(), raw)),
                ForkTrends.of(recording, chosen),
                ForkCharts.distribution(clean.isEmpty() ? samples : clean, chosen, scale.operationsPerCall()),
                ForkCharts.timeline(
                        raw ? batches.stream().map(SampleBatch::asRead).toList() : batches,
                        turn -> measured.contains(batches.get(turn)),
                        strict,
                        scale.operationsPerCall()),
                ForkMetrics.metrics(batches, measured, lastSecondaries, scale),
                ForkMetrics.latencies(counted, scale.operationsPerCall() * scale.timedCalls()),
                keepSamples ? everySample(measured, strict) : null,
                null);
    }

    /** JMH's iterations may each have an input of their own, which would be taken for the clock's doing. */
    private @Nullable ClockFit clock(SampleFilter chosen) {
        return iterations.size() > 1
                ? null
                : ClockSpeed.fit(recording.measured(), chosen).orElse(null);
    }

    private Map<String, Long> discardedWindows(SampleFilter filter) {
        Map<String, Long> counts = discards(List.of(), filter);
        counts.put(Taint.PREEMPTED.id(), (long) recording.measured().size() - kept.size());
        return counts;
    }

    /** It is known only for whole turns, so it is given where other threads work, and the turns hold little but calls. */
    private @Nullable Double cpuPerOperation() {
        Double cores = Contention.busyCores(kept);
        // Helpers' time exceeds the total only if threads came and went, which leaves no account of them.
        boolean known = scale.timedCalls() == 0
                && kept.stream()
                        .noneMatch(batch ->
                                batch.load().helperNanos() > batch.load().runNanos())
                && (scale.threads() > 0
                        ? recording.reading() == ForkSamples.Reading.WINDOWS
                        : SampleBatch.helped(kept));
        return known && cores != null ? cores * mean(ForkFigures::rawPerCall) / Math.max(1, scale.threads()) : null;
    }

    private double operations() {
        return (double) SampleBatch.sum(samples, Sample::calls) * scale.operationsPerCall();
    }

    private ForkData.Times times(SampleFilter chosen, double[] matching) {
        double anyCore = mean(each -> figure(SampleFilter.anyCore(each)));
        ToDoubleFunction<List<Sample>> pauses =
                each -> raw ? 0 : new StratifiedEstimator(SampleFilter.anyCore(each)).pausePerCall();
        return new ForkData.Times(
                mean(each -> figure(chosen.over(each))),
                anyCore,
                matching.length == 0
                        ? null
                        : mean(IntStream.range(0, matching.length)
                                .mapToDouble(i -> matching[i] * figure(SampleFilter.anyCore(iterations.get(i))))
                                .toArray()),
                iterations.size() == 1
                        ? mean(pauses)
                        : Math.max(
                                0,
                                mean(each -> figure(SampleFilter.anyCore(each)) + pauses.applyAsDouble(each))
                                        - anyCore),
                mean(Stats.of(recording.iterations(), each -> rawPerCall(SampleBatch.samplesOf(each)))),
                samples.get(0).bytes() < 0 ? null : (double) SampleBatch.sum(samples, Sample::bytes) / operations(),
                cpuPerOperation());
    }

    /** The plain mean of the iterations' scores, as the time of one operation. */
    private double mean(ToDoubleFunction<List<Sample>> nanosPerCall) {
        return mean(Stats.of(iterations, nanosPerCall));
    }

    private double mean(double[] times) {
        return (times.length == 1
                        ? times[0]
                        : scale.rate()
                                ? 1
                                        / Stats.mean(Arrays.stream(times)
                                                .map(time -> 1 / time)
                                                .toArray())
                                : Stats.mean(times))
                / scale.operationsPerCall();
    }

    private double figure(SampleFilter filter) {
        return switch (recording.reading()) {
            case CLEAN_MEAN -> new StratifiedEstimator(filter).estimate();
            case RAW, WINDOWS -> rawPerCall(filter.samples());
            case MINIMUM ->
                filter.samples().stream()
                        .mapToDouble(sample -> (double) sample.nanos() / sample.calls())
                        .min()
                        .orElseThrow();
        };
    }

    private ForkData.Counts counts(SampleFilter strict) {
        return new ForkData.Counts(
                (long) Math.ceil(operations()),
                samples.size(),
                !scale.threaded()
                        ? strict.clean(samples).size()
                        : recording.reading() == ForkSamples.Reading.WINDOWS
                                ? Contention.undisturbed(recording.measured()).size()
                                : 0,
                samples.get(samples.size() - 1).calls(),
                Stats.median(Stats.of(
                        samples,
                        sample -> scale.timedCalls() > 0
                                ? (double) sample.nanos() * scale.timedCalls() / sample.calls()
                                : sample.nanos())),
                SampleBatch.sum(samples, Sample::gcCount),
                SampleBatch.sum(samples, Sample::pauseNanos) / 1e6);
    }

    static double rawPerCall(List<Sample> samples) {
        return (double) SampleBatch.sum(samples, Sample::nanos) / SampleBatch.sum(samples, Sample::calls);
    }

    static Map<String, Long> discards(List<Sample> samples, SampleFilter filter) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Taint taint : Taint.values()) {
            counts.put(taint.id(), SampleBatch.sum(samples, sample -> taint.in(filter.taints(sample)) ? 1 : 0));
        }
        return counts;
    }

    private List<SampleData> everySample(Set<SampleBatch> measured, SampleFilter filter) {
        List<SampleData> all = new ArrayList<>();
        for (int turn = 0; turn < recording.batches().size(); turn++) {
            SampleBatch batch = recording.batches().get(turn);
            for (Sample sample : batch.samples()) {
                all.add(new SampleData(
                        turn,
                        measured.contains(batch),
                        sample.calls(),
                        sample.nanos(),
                        Taint.ids(sample.taints() | filter.taints(sample))));
            }
        }
        return all;
    }
}
