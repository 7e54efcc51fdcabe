package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Sizes samples, lead-ins and rounds. */
final class BatchSizer {
    private static final int MAX_CALLS = 1 << 30;
    private static final int MAX_GROWTH = 64;
    private static final int MAX_SAMPLES = 4096;
    static final long ROUND_NANOS = 100_000_000;
    private static final int GC_WINDOW = 12;
    private static final int COLD_WINDOW = 9;
    /** A turn whose first sample is this much slower than its median began with cold caches. */
    private static final double COLD = 1.05;

    private static final long MAX_LEAD_IN_NANOS = 16_000_000;
    /** A call this long refills the caches in a negligible part of itself. */
    private static final long SELF_WARMING_NANOS = 50_000_000;

    /** A sample should fit into a quiet stretch this many times, so that a burst seldom falls between its two probes. */
    private static final int SAMPLES_IN_STRETCH = 16;

    private final ForkBudget limits;
    private final Random random;
    private final List<Double> firstOverMedian = new ArrayList<>();
    private long longestNanos;
    private long sampleNanos;
    private long leadInNanos;
    private int calls = 1;
    private double nanosPerCall = Double.POSITIVE_INFINITY;
    private long roundNanos;
    private long wantedRoundNanos = ROUND_NANOS;
    private boolean newRound;
    private int seen;
    private int collected;

    BatchSizer(ForkBudget limits, Random random) {
        this.limits = limits;
        this.random = random;
        this.longestNanos = limits.sample();
        this.sampleNanos = longestNanos;
        this.leadInNanos = limits.leadIn();
    }

    double nanosPerCall() {
        return nanosPerCall;
    }

    long turnNanos() {
        long oneSample = Double.isFinite(nanosPerCall) ? (long) (nanosPerCall * calls) : 0;
        return Math.max(Math.max(limits.turn(), 4 * leadInNanos), limits.paired() ? oneSample : 0);
    }

    SampleRequest next(long turnNanos, boolean touchHeap) {
        int leadIn = (int) Math.min(MAX_CALLS / 2.0, leadInNanos / nanosPerCall);
        if (leadIn == 0
                && leadInNanos > 0
                && limits.paired()
                && !limits.matched()
                && nanosPerCall < SELF_WARMING_NANOS) {
            leadIn = 1;
        }
        // A lead-in of fixed length could fall into step with a periodic slow call and always hide it.
        leadIn += random.nextInt(leadIn + 1);
        // The cap on samples ends a turn early while the count is still far too small.
        int maxSamples = (int) Math.min(MAX_SAMPLES, 2 + turnNanos / sampleNanos);
        newRound = roundNanos >= wantedRoundNanos;
        if (newRound) {
            roundNanos = 0;
        }
        return new SampleRequest(
                calls,
                maxSamples,
                turnNanos,
                leadIn,
                newRound ? SampleRequest.Round.NEW : SampleRequest.Round.SAME,
                false,
                touchHeap);
    }

    /** Keeps a batch within a round's length, if calls have become as slow as this. */
    void allowFor(long nanosOfOneCall) {
        while (calls > 1 && calls * nanosOfOneCall > ROUND_NANOS) {
            calls /= 2;
        }
    }

    /** Takes in a turn, and how long the core stays quiet at a stretch. */
    void accept(SampleBatch batch, long stretchNanos) {
        List<Sample> samples = batch.samples();
        roundNanos += batch.sampledNanos();
        if (newRound) {
            // Slow fixtures must leave most of the budget to the benchmark.
            wantedRoundNanos = Math.max(ROUND_NANOS, 2 * (batch.elapsedNanos() - batch.sampledNanos()));
        }
        // The median, so that a rare slow call does not shrink the batch.
        double[] perCall = Stats.of(samples, sample -> (double) sample.workNanos() / sample.calls());
        nanosPerCall = Stats.median(perCall);
        shortenUnderRepeatedGc(samples);
        sampleNanos = Math.min(longestNanos, Math.max(limits.sampleBetweenBursts(), stretchNanos / SAMPLES_IN_STRETCH));
        lengthenLeadIn(batch, perCall);
        for (int growth = 1;
                nanosPerCall * calls < sampleNanos && growth < MAX_GROWTH && calls < MAX_CALLS;
                growth *= 2) {
            calls *= 2;
        }
        // Doubling leaves a sample up to twice its length. Between bursts, any more than that lets them in unseen.
        double slack = sampleNanos < longestNanos ? 2.2 : 4;
        while (nanosPerCall * calls > slack * sampleNanos && calls > 1) {
            calls /= 2;
        }
    }

    private void shortenUnderRepeatedGc(List<Sample> samples) {
        seen += samples.size();
        collected += (int) SampleBatch.sum(samples, sample -> sample.has(Taint.GC) ? 1 : 0);
        if (seen >= GC_WINDOW) {
            if (4 * collected > seen && calls > 1 && sampleNanos / 2 >= limits.shortestSample()) {
                longestNanos = sampleNanos / 2;
                calls /= 2;
            }
            seen = 0;
            collected = 0;
        }
    }

    private void lengthenLeadIn(SampleBatch batch, double[] perCall) {
        if (perCall.length < 3
                || batch.compilerNanos() > 0
                || batch.samples().get(0).spanNanos() < sampleNanos) {
            return;
        }
        firstOverMedian.add(perCall[0] / nanosPerCall);
        if (firstOverMedian.size() == COLD_WINDOW) {
            if (Stats.quantile(Stats.of(firstOverMedian, ratio -> ratio), 0.25) > COLD
                    && leadInNanos < MAX_LEAD_IN_NANOS) {
                leadInNanos *= 2;
            }
            firstOverMedian.clear();
        }
    }
}
