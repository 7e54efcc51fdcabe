package dev.mark9.internal.samples;

import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.SampleData;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.worker.Signal;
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
    public static ForkData of(Recording recording, Scale scale, boolean keepSamples) {
        return of(recording, scale, new long[0], keepSamples);
    }

    /**
     * The figures.
     *
     * @param lastExtras those that came with the teardown
     */
    public static ForkData of(Recording recording, Scale scale, long[] lastExtras, boolean keepSamples) {
        double operationsPerCall = scale.operationsPerCall();
        List<Sample> samples = Lap.samplesOf(recording.measured());
        boolean raw = recording.reading() == Recording.Reading.RAW;
        Sieve probed = new Sieve(samples, recording.quiet());
        Sieve anyCore = new Sieve(samples, 0);
        List<List<Sample>> iterations =
                recording.iterations().stream().map(Lap::samplesOf).toList();
        // An iteration may have an input of its own, so none can be left out for want of a quiet core.
        Sieve sieve = iterations.stream().anyMatch(each -> probed.clean(each).isEmpty())
                ? anyCore
                : Sieve.preferQuiet(samples, recording.quiet(), recording.minCleanNanos());
        double quiet = sieve.usesProbe() ? recording.quiet() : 0;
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
                                                each -> figure(recording, each, 0) + new Sieve(each, 0).pausePerCall())
                                        - anyCoreNanos);
        // Where nothing is discarded, the statistics and the timeline show what the clock read too.
        List<Sample> clean = raw ? samples.stream().map(Sample::asRead).toList() : sieve.clean(samples);
        double operations = (double) Lap.sum(samples, Sample::calls) * operationsPerCall;
        Set<Lap> measured = Collections.newSetFromMap(new IdentityHashMap<>());
        measured.addAll(recording.measured());
        List<Lap> laps = recording.laps();
        return new ForkData(
                mean(iterations, scale, each -> figure(recording, each, quiet)) / operationsPerCall,
                anyCoreNanos / operationsPerCall,
                pauseNanos / operationsPerCall,
                mean(iterations, scale, ForkFigures::rawPerCall) / operationsPerCall,
                samples.get(0).bytes() < 0 ? null : (double) Lap.sum(samples, Sample::bytes) / operations,
                sieve.usesProbe(),
                recording.quiet(),
                sieve.usesProbe() ? Stats.median(Stats.of(clean, Sample::paceNanos)) : 0,
                recording.steady(),
                recording.measured().get(0).startNanos() / 1e9,
                laps.get(laps.size() - 1).endNanos() / 1e9,
                (long) Math.ceil(operations),
                samples.size(),
                scale.threaded() ? 0 : probed.clean(samples).size(),
                samples.get(samples.size() - 1).calls(),
                Stats.median(Stats.of(
                        samples,
                        sample -> scale.timedCalls() > 0
                                ? (double) sample.nanos() * scale.timedCalls() / sample.calls()
                                : sample.nanos())),
                Lap.sum(samples, Sample::gcCount),
                Lap.sum(samples, Sample::pauseNanos) / 1e6,
                discards(raw ? List.of() : samples, probed),
                raw ? List.of() : Taint.ids(sieve.kept()),
                unobserved(recording, samples, scale),
                Contention.lostShare(recording.measured(), scale.threaded(), raw),
                Courses.of(recording, quiet),
                Sketches.distribution(clean.isEmpty() ? samples : clean, sieve, operationsPerCall),
                Sketches.timeline(
                        raw ? laps.stream().map(Lap::asRead).toList() : laps,
                        turn -> measured.contains(laps.get(turn)),
                        probed,
                        operationsPerCall),
                Counts.metrics(laps, measured, lastExtras, scale),
                Counts.latencies(recording.measured(), operationsPerCall * scale.timedCalls()),
                keepSamples ? everySample(laps, measured, probed) : null);
    }

    /** The plain mean of the iterations' scores, as a time. */
    private static double mean(List<List<Sample>> iterations, Scale scale, ToDoubleFunction<List<Sample>> nanos) {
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

    private static List<String> unobserved(Recording recording, List<Sample> samples, Scale scale) {
        return Taint.ids((samples.get(0).faults() < 0 ? Taint.PAGE_FAULTS.bit() : 0)
                | (scale.threaded() || recording.measured().get(0).load().waitNanos() == Signal.ABSENT
                        ? Taint.PREEMPTED.bit()
                        : 0)
                | (recording.quiet() == 0 ? Taint.BUSY_CORE.bit() : 0));
    }

    private static double figure(Recording recording, List<Sample> samples, double quiet) {
        return switch (recording.reading()) {
            case CLEAN_MEAN -> new Sieve(samples, quiet).estimate();
            case RAW -> rawPerCall(samples);
            case MINIMUM ->
                samples.stream()
                        .mapToDouble(sample -> (double) sample.nanos() / sample.calls())
                        .min()
                        .orElseThrow();
        };
    }

    static double rawPerCall(List<Sample> samples) {
        return (double) Lap.sum(samples, Sample::nanos) / Lap.sum(samples, Sample::calls);
    }

    static Map<String, Long> discards(List<Sample> samples, Sieve sieve) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Taint taint : Taint.values()) {
            counts.put(IDS.get(taint), Lap.sum(samples, sample -> taint.in(sieve.taints(sample)) ? 1 : 0));
        }
        return counts;
    }

    private static List<SampleData> everySample(List<Lap> laps, Set<Lap> measured, Sieve sieve) {
        List<SampleData> all = new ArrayList<>();
        for (int i = 0; i < laps.size(); i++) {
            for (Sample sample : laps.get(i).samples()) {
                List<String> taints = Taint.ids(sample.taints() | sieve.taints(sample));
                all.add(new SampleData(i, measured.contains(laps.get(i)), sample.calls(), sample.nanos(), taints));
            }
        }
        return all;
    }
}
