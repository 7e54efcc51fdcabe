package dev.mark9.internal.sampling;

import dev.mark9.internal.noise.SampleBatch;
import dev.mark9.internal.estimate.Levels;
import dev.mark9.internal.noise.SampleFilter;
import java.util.List;
import java.util.Optional;

/**
 * Where the steady state begins, as far as the turns so far can tell. The turns after that point are the measurement,
 * and also the evidence that warm-up is over: a later compilation or change of level moves the point past them.
 */
final class Warmup {
    private static final long WINDOW_NANOS = 100_000_000;
    /** Compiler time within the window that makes a burst. The harness's own methods cost a few milliseconds. */
    private static final long BURST_NANOS = 20_000_000;

    /**
     * A late burst shorter than this may be the harness's own, as when the channel's code reaches a threshold. It
     * delays the end, but moves the start only if the level changes with it.
     */
    private static final long MAJOR_BURST_NANOS = 120_000_000;

    private static final double IDLE_SHARE = 0.03;
    private static final double MIN_SHIFT = 0.03;
    /** Without the probe, a busy core moves the level too, and nothing is gained by chasing it. */
    private static final double MIN_UNPROBED_SHIFT = 0.1;
    /** A shift is worth teaching to later forks if it is this large, or came with a compilation. */
    private static final double NOTABLE_SHIFT = 0.15;

    private static final long COMPILATION_NANOS = 1_000_000;
    private static final double MIN_T = 4;

    private final ForkBudget limits;
    private final List<SampleBatch> batches;
    private final long minCalls;
    private final long extraNanos;
    private long minNanos;
    private int start;
    private int settled;
    private long hintCalls;
    private boolean steady = true;
    private boolean delayed;
    private boolean overtime;
    private long burstNanos;
    private long burstEndNanos;

    /**
     * Watches a list of turns that its owner appends to.
     *
     * @param extraNanos a further wait once {@code minCalls} have been made
     */
    Warmup(ForkBudget limits, List<SampleBatch> batches, long minCalls, long extraNanos) {
        this.limits = limits;
        this.batches = batches;
        this.minCalls = minCalls;
        this.extraNanos = extraNanos;
        this.minNanos = limits.warmup();
        this.hintCalls = minCalls;
    }

    int start() {
        return start;
    }

    int settled() {
        return settled;
    }

    boolean steady() {
        return steady;
    }

    long hintCalls() {
        return hintCalls;
    }

    void startAt(int turn) {
        start = Math.max(start, turn);
    }

    /** Looks at the newest turn. */
    void observe() {
        int count = batches.size();
        SampleBatch batch = batches.get(count - 1);
        boolean inTime = batch.startNanos() < limits.compileCap();
        if (count == 1 || isBurst()) {
            burstNanos = (batch.startNanos() - burstEndNanos < WINDOW_NANOS ? burstNanos : 0) + batch.compilerNanos();
            // Short gaps between the first bursts do not count as the compiler having gone idle.
            boolean early =
                    count == 1 || batch.startNanos() - batches.get(settled - 1).endNanos() < 2 * WINDOW_NANOS;
            boolean major = early || burstNanos >= MAJOR_BURST_NANOS;
            burstEndNanos = batch.endNanos();
            if (major && inTime) {
                settled = early ? count : settled;
                hintCalls = Math.max(hintCalls, batch.endCalls());
                startAt(count);
            } else if (major) {
                steady = false;
            }
        }
        if (!delayed && (batch.endCalls() >= minCalls || !inTime)) {
            delayed = true;
            minNanos = Math.max(minNanos, batch.endNanos() + extraNanos);
        }
        if (!delayed || batch.startNanos() < minNanos) {
            startAt(count);
        }
    }

    /** Whether the last burst of compilation is so recent that its effect could not have been seen yet. */
    boolean isCompiling() {
        long now = batches.get(batches.size() - 1).endNanos();
        return now - burstEndNanos < Math.min(WINDOW_NANOS, limits.measure()) && now < limits.compileCap();
    }

    private boolean isBurst() {
        SampleBatch batch = batches.get(batches.size() - 1);
        long compiled = 0;
        long window = 0;
        for (int i = batches.size() - 1; i >= 0 && window < WINDOW_NANOS; i--) {
            compiled += batches.get(i).compilerNanos();
            window += batches.get(i).elapsedNanos();
        }
        return batch.compilerNanos() > IDLE_SHARE * (double) batch.elapsedNanos()
                && compiled > Math.min(BURST_NANOS, window / 5) + IDLE_SHARE * (double) window;
    }

    /** Whether the level has held since the start. If not, and there is time, the start moves to where it changed. */
    boolean confirm(SampleFilter filter) {
        double least = filter.usesProbe() ? MIN_SHIFT : MIN_UNPROBED_SHIFT;
        Optional<Levels.Shift> found = Levels.of(batches, start, filter)
                .shift()
                .filter(shift -> Math.abs(Math.log(shift.ratio())) > least
                        && shift.point().t() >= MIN_T);
        if (found.isEmpty()) {
            return true;
        }
        Levels.Shift shift = found.get();
        boolean notable = Math.abs(Math.log(shift.ratio())) > NOTABLE_SHIFT;
        long compiled = batches.subList(shift.lastBefore(), shift.batch() + 1).stream()
                .mapToLong(SampleBatch::compilerNanos)
                .sum();
        if (batches.get(batches.size() - 1).endNanos() >= limits.trendCap()) {
            // However late it is seen, one large gain from a compilation is warm-up.
            if (overtime || !notable || shift.ratio() > 1 || compiled <= COMPILATION_NANOS) {
                steady = false;
                return true;
            }
            overtime = true;
        }
        if (filter.usesProbe()
                ? notable || (shift.ratio() < 1 - MIN_SHIFT && compiled > COMPILATION_NANOS)
                : notable && compiled > COMPILATION_NANOS) {
            hintCalls = Math.max(hintCalls, batches.get(shift.batch()).endCalls());
        }
        startAt(shift.batch() + 1);
        return false;
    }
}
