package dev.mark9.internal.samples;

import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.SampleData;
import dev.mark9.internal.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reduces a fork's recording to what a result keeps of it. */
public final class ForkFigures {
    private static final Map<Taint, String> IDS =
            Arrays.stream(Taint.values()).collect(Collectors.toMap(taint -> taint, Taint::id));

    private ForkFigures() {}

    public static ForkData of(Recording recording, Scale scale, boolean keepSamples) {
        double operationsPerCall = scale.operationsPerCall();
        List<Sample> samples = Lap.samplesOf(recording.measured());
        boolean raw = recording.reading() == Recording.Reading.RAW;
        Sieve probed = new Sieve(samples, recording.quiet());
        Sieve anyCore = new Sieve(samples, 0);
        Sieve sieve = Sieve.preferQuiet(samples, recording.quiet(), recording.minCleanNanos());
        // Where nothing is discarded, the statistics and the timeline show what the clock read too.
        List<Sample> clean = raw ? samples.stream().map(Sample::asRead).toList() : sieve.clean(samples);
        double operations = (double) Lap.sum(samples, Sample::calls) * operationsPerCall;
        Set<Lap> measured = Collections.newSetFromMap(new IdentityHashMap<>());
        measured.addAll(recording.measured());
        List<Lap> laps = recording.laps();
        return new ForkData(
                figure(recording, samples, sieve) / operationsPerCall,
                figure(recording, samples, anyCore) / operationsPerCall,
                raw ? 0 : anyCore.pausePerCall() / operationsPerCall,
                rawPerCall(samples) / operationsPerCall,
                samples.get(0).bytes() < 0 ? null : (double) Lap.sum(samples, Sample::bytes) / operations,
                sieve.usesProbe(),
                recording.quiet(),
                sieve.usesProbe() ? Stats.median(Stats.of(clean, Sample::paceNanos)) : 0,
                recording.steady(),
                recording.measured().get(0).startNanos() / 1e9,
                laps.get(laps.size() - 1).endNanos() / 1e9,
                (long) Math.ceil(operations),
                samples.size(),
                raw ? samples.size() : probed.clean(samples).size(),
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
                Courses.of(recording, sieve.usesProbe() ? recording.quiet() : 0),
                Sketches.distribution(clean.isEmpty() ? samples : clean, sieve, operationsPerCall),
                Sketches.timeline(
                        raw ? laps.stream().map(Lap::asRead).toList() : laps,
                        turn -> measured.contains(laps.get(turn)),
                        probed,
                        operationsPerCall),
                Counts.metrics(recording.measured(), scale.counts(), operationsPerCall),
                Counts.latencies(recording.measured(), operationsPerCall * scale.timedCalls()),
                keepSamples ? everySample(laps, measured, probed) : null);
    }

    private static double figure(Recording recording, List<Sample> samples, Sieve sieve) {
        return switch (recording.reading()) {
            case CLEAN_MEAN -> sieve.estimate();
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
