package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.noise.NoiseMatching;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Has the forks of a matched pair make the same calls in the same batches, so that they compile at the same points. It plans
 * one step at a time, by the faster fork. No step waits on the clock: when a call returns, what it set off has been compiled.
 */
public final class Lockstep {
    /** A step ends after this long whatever its count, in case calls have become far slower. */
    private static final long STEP_LIMIT_NANOS = 5_000_000_000L;

    private static final long SHORTEST_STEP_NANOS = 2_000_000;
    private static final long LONGEST_STEP_NANOS = 40_000_000;
    /** A slow call that was compiled in the middle of its loop needs a dozen more calls to get its final code. */
    private static final int LEAST_CALLS = 20;
    /** Warm-up goes on while the later half of the calls gained this much. */
    private static final double STILL_GAINING = 1.1;

    private static final int LEAST_TURNS = 3;
    private static final long LAUNCH_NANOS = 200_000_000;
    /** However small the threshold, pairs are taken to differ by this much, which no longer measurement would remove. */
    private static final double LEAST_BETWEEN_PAIRS = 0.005;

    private static final double MAD_TO_SD = 1.48;

    private final ForkBudget budget;
    private final double threshold;
    private final Random random;
    private final BatchSizer sizer;
    private final List<MatchedStrategy> forks = new ArrayList<>();
    /** The warm-up has as many calls as would take this long in warm code. */
    private final long warmupNanos;
    /** How long the faster fork's calls must have taken before any counts. It is set when the forks are warm. */
    private long startNanos = Long.MAX_VALUE;

    private long leastNanos;

    private Step current;

    /** What a step is for. */
    enum Phase {
        WARMUP,
        MEASUREMENT,
        DONE
    }

    /**
     * One turn of each fork.
     *
     * @param nanosPerCall what a call is expected to take in the faster one
     */
    record Step(int number, Phase phase, SampleRequest request, double nanosPerCall) {
        long calls() {
            return (long) request.calls() * request.maxSamples();
        }

        boolean counts() {
            return phase == Phase.MEASUREMENT;
        }
    }

    /**
     * Begins a pair.
     *
     * @param threshold the least difference that counts
     * @param first whether it is the case's first, which watches for rare costs for longer
     * @param delay how many times as many calls as usual its plan wants for the top tier
     */
    public Lockstep(ForkBudget budget, double threshold, boolean first, double delay, Random random) {
        this.budget = budget;
        this.threshold = Math.log1p(threshold);
        this.random = random;
        sizer = new BatchSizer(budget, random);
        long least = Math.max(first ? budget.firstCountedWarmup() : 0, budget.countedWarmup(delay));
        warmupNanos = (long) ((double) least * (1 + random.nextDouble() / 4));
        current = new Step(0, Phase.WARMUP, new SampleRequest(1, 1, 0, 0, SampleRequest.Round.SAME, false, false), 1);
    }

    SamplingStrategy join(QuietRatioDetector quiet, Optional<WarmupHint> earlier) {
        MatchedStrategy fork = new MatchedStrategy(this, budget, quiet, earlier.orElse(WarmupHint.NONE));
        forks.add(fork);
        return fork;
    }

    /** The step for a fork that has taken this one. The first fork to ask has it planned. */
    Step after(@Nullable Step taken) {
        if (current.equals(taken) && current.phase != Phase.DONE) {
            current = plan();
        }
        return current;
    }

    private Step plan() {
        List<MatchedStrategy> begun =
                forks.stream().filter(fork -> !fork.batches.isEmpty()).toList();
        MatchedStrategy faster = Collections.min(begun, Comparator.comparingDouble(MatchedStrategy::nanosPerCall));
        sizer.accept(faster.last(), faster.quiet.stretchNanos());
        // The first collections come quickly by themselves. Hurrying them would make the collector grow the heap.
        if (faster.workNanos >= budget.countedWarmup() / 2 && begun.stream().anyMatch(MatchedStrategy::waitsForHeap)) {
            // A turn in which the heap grew is warm-up too, even when it comes late.

            begun.forEach(fork -> fork.measured.remove(fork.last()));
            return step(
                    Phase.WARMUP,
                    faster,
                    begun.stream().anyMatch(MatchedStrategy::wantsTouch) ? SHORTEST_STEP_NANOS : LONGEST_STEP_NANOS,
                    true);
        } else if (startNanos == Long.MAX_VALUE && isWarm(faster)) {
            long period = begun.stream()
                    .mapToLong(fork -> fork.known().periodNanos())
                    .max()
                    .orElseThrow();
            long rare = begun.stream()
                    .mapToLong(fork -> fork.known().watchNanos())
                    .max()
                    .orElseThrow();
            // The time is fixed beforehand. Stopping on the count of rare costs would bias their rate.
            leastNanos = Math.max(budget.leastInLockstep(), Math.min(rare, budget.firstFork()));
            // A periodic cost must be met at a random phase, or every pair would miscount it in the same way.
            startNanos =
                    faster.workNanos + (long) (random.nextDouble() * (double) Math.min(period, budget.firstFork()));
        }
        if (faster.workNanos < startNanos) {
            long doubled =
                    (long) (faster.nanosPerCall() * (double) faster.last().endCalls());
            return step(
                    Phase.WARMUP,
                    faster,
                    Math.max(SHORTEST_STEP_NANOS, Math.min(LONGEST_STEP_NANOS, doubled / 2)),
                    false);
        }
        // Turns of one length could fall into step with a periodic slow call, and hide it in their lead-ins.
        long nanos = (long) ((double) sizer.turnNanos() * (0.5 + random.nextDouble()));
        return step(hasEnough(faster) ? Phase.DONE : Phase.MEASUREMENT, faster, nanos, false);
    }

    /** Turns a length of time into a count of calls. */
    private Step step(Phase phase, MatchedStrategy faster, long nanos, boolean touchHeap) {
        SampleRequest timed = sizer.next(nanos, touchHeap);
        double cost = faster.nanosPerCall();
        long samples = Math.max(1, Math.min(timed.maxSamples(), Math.round((double) nanos / cost / timed.calls())));
        return new Step(
                current.number + 1,
                phase,
                new SampleRequest(
                        timed.calls(),
                        (int) samples,
                        STEP_LIMIT_NANOS,
                        phase == Phase.WARMUP ? 0 : timed.leadInCalls(),
                        timed.round(),
                        false,
                        touchHeap),
                cost);
    }

    private boolean isWarm(MatchedStrategy faster) {
        long calls = faster.last().endCalls();
        if (calls < 2 || faster.last().endNanos() < budget.warmup()) {
            return false;
        }
        return faster.workNanos >= Math.max(budget.countedWarmupCap(), 3 * warmupNanos)
                || (calls >= LEAST_CALLS
                        && faster.nanosPerCall() * (double) calls >= (double) warmupNanos
                        && forks.stream().noneMatch(Lockstep::isGaining));
    }

    private static boolean isGaining(MatchedStrategy fork) {
        List<Sample> samples = SampleBatch.samplesOf(fork.laterHalf());
        int third = samples.size() / 3;
        return third > 0
                && level(samples.subList(0, third))
                        > STILL_GAINING * level(samples.subList(samples.size() - third, samples.size()));
    }

    /** Noise only adds time, so the lower samples show what the code can do. */
    private static double level(List<Sample> samples) {
        return Stats.quantile(Stats.of(samples, Sample::ownPerCall), 0.1);
    }

    private boolean hasEnough(MatchedStrategy faster) {
        long nanos = SampleBatch.sum(SampleBatch.samplesOf(faster.measured), Sample::workNanos);
        if (faster.measured.size() < LEAST_TURNS
                || nanos < leastNanos
                || forks.stream().anyMatch(fork -> fork.measured.isEmpty())) {
            return false;
        }
        double launch = (double) (LAUNCH_NANOS + faster.measured.get(0).startNanos()) / forks.size();
        double elapsed =
                (double) (faster.last().endNanos() - faster.measured.get(0).startNanos());
        // A launch costs the same however long it is used, so the best length grows with the root of that cost, and
        // with
        // the noise within a pair over what may be left between pairs (Kalibera and Jones).
        double best = ratio().map(ratio -> {
                    double distance = Math.max(threshold, Math.abs(ratio.log()) / 2 - threshold);
                    return (double) nanos
                            * ratio.error()
                            / Math.max(LEAST_BETWEEN_PAIRS, distance / 2)
                            * Math.sqrt(launch / elapsed);
                })
                .orElse(Double.POSITIVE_INFINITY);
        double wanted = Math.min(best, Math.min(launch, (double) budget.firstFork()));
        // This reads every sample, so it is not done after each turn.
        leastNanos = (long) Math.min(wanted, 1.25 * (double) nanos);
        return (double) nanos >= wanted;
    }

    /** What the turns say so far. Empty if the forks have met too little of the same noise, and that could explain it. */
    private Optional<NoiseMatching.Ratio> ratio() {
        List<QuietFilter> filters = forks.stream().map(MatchedStrategy::filter).toList();
        int turns = forks.stream().mapToInt(fork -> fork.measured.size()).min().orElseThrow();
        double[] logs = IntStream.range(0, turns)
                .mapToDouble(turn -> logCost(forks.get(forks.size() - 1), turn)
                        - (forks.size() > 1 ? logCost(forks.get(0), turn) : 0))
                .toArray();
        double log = forks.size() > 1 ? Stats.mean(logs) : 0;
        return NoiseMatching.applies(filters) && Math.abs(log) < Math.log(QuietForks.WORST_NEIGHBOUR)
                ? NoiseMatching.ratio(
                        filters, forks.stream().map(fork -> fork.measured).toList())
                : Optional.of(new NoiseMatching.Ratio(log, MAD_TO_SD * Stats.mad(logs) / Math.sqrt(turns)));
    }

    private static double logCost(MatchedStrategy fork, int turn) {
        return Math.log(MatchedStrategy.perCall(fork.measured.get(turn).samples()));
    }
}
