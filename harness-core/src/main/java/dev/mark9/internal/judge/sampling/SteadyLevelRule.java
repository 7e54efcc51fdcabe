package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.estimate.Levels;
import dev.mark9.internal.judge.noise.NoiseMatching;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;

/** The level of the clean samples must have held since the start. If not, and there is time, the start moves to where it changed. */
final class SteadyLevelRule implements ForkRule {
    private static final double MIN_SHIFT = 0.03;

    /** Without the probe, a busy core moves the level too, and nothing is gained by chasing it. */
    private static final double MIN_UNPROBED_SHIFT = 0.1;

    /** A shift lengthens later forks' warm-up if it is this large, or came with a compilation. */
    private static final double NOTABLE_SHIFT = 0.15;

    private static final long COMPILATION_NANOS = 1_000_000;
    private static final double MIN_T = 4;

    private boolean extended;

    @Override
    public Decision check(ForkState fork) {
        SampleFilter filter = fork.quietFilter().lenient(fork.samples(), fork.budget.clean());
        double least = filter.usesProbe() ? MIN_SHIFT : MIN_UNPROBED_SHIFT;
        return Levels.of(fork.batches, fork.start, filter)
                .shift()
                .filter(shift -> Math.abs(Math.log(shift.ratio())) > least
                        && shift.point().t() >= MIN_T)
                .filter(shift -> filter.usesProbe()
                        || !NoiseMatching.explains(
                                SampleBatch.samplesOf(fork.batches.subList(fork.start, shift.batch())),
                                SampleBatch.samplesOf(fork.batches.subList(shift.batch(), fork.batches.size())),
                                shift.ratio()))
                .map(shift -> follow(fork, shift, filter.usesProbe()))
                .orElse(Decision.SATISFIED);
    }

    private Decision follow(ForkState fork, Levels.Shift shift, boolean probed) {
        boolean notable = Math.abs(Math.log(shift.ratio())) > NOTABLE_SHIFT;
        boolean compiled = fork.batches.subList(shift.lastBefore(), shift.batch() + 1).stream()
                        .mapToLong(SampleBatch::compilerNanos)
                        .sum()
                > COMPILATION_NANOS;
        if (fork.now() >= fork.budget.trendCap()) {
            // However late it is seen, one large gain from a compilation is warm-up.
            if (extended || !notable || shift.ratio() > 1 || !compiled) {
                return Decision.giveUp(StopReason.STILL_CHANGING);
            }
            extended = true;
        }
        if (probed ? notable || (shift.ratio() < 1 - MIN_SHIFT && compiled) : notable && compiled) {
            fork.warmupCalls =
                    Math.max(fork.warmupCalls, fork.batches.get(shift.batch()).endCalls());
        }
        return Decision.restartAt(shift.batch() + 1, StopReason.LEVEL_STEADY);
    }
}
