package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.Levels;
import dev.mark9.internal.samples.Sieve;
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

    private final Limits limits;
    private final List<Lap> laps;
    private final long minCalls;
    private final long extraNanos;
    private long minNanos;
    private int start;
    private int settled;
    private long lessonCalls;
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
    Warmup(Limits limits, List<Lap> laps, long minCalls, long extraNanos) {
        this.limits = limits;
        this.laps = laps;
        this.minCalls = minCalls;
        this.extraNanos = extraNanos;
        this.minNanos = limits.warmup();
        this.lessonCalls = minCalls;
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

    long lessonCalls() {
        return lessonCalls;
    }

    void startAt(int turn) {
        start = Math.max(start, turn);
    }

    /** Looks at the newest turn. */
    void observe() {
        int count = laps.size();
        Lap lap = laps.get(count - 1);
        boolean inTime = lap.startNanos() < limits.compileCap();
        if (count == 1 || isBurst()) {
            burstNanos = (lap.startNanos() - burstEndNanos < WINDOW_NANOS ? burstNanos : 0) + lap.compilerNanos();
            // Short gaps between the first bursts do not count as the compiler having gone idle.
            boolean early =
                    count == 1 || lap.startNanos() - laps.get(settled - 1).endNanos() < 2 * WINDOW_NANOS;
            boolean major = early || burstNanos >= MAJOR_BURST_NANOS;
            burstEndNanos = lap.endNanos();
            if (major && inTime) {
                settled = early ? count : settled;
                lessonCalls = Math.max(lessonCalls, lap.endCalls());
                startAt(count);
            } else if (major) {
                steady = false;
            }
        }
        if (!delayed && (lap.endCalls() >= minCalls || !inTime)) {
            delayed = true;
            minNanos = Math.max(minNanos, lap.endNanos() + extraNanos);
        }
        if (!delayed || lap.startNanos() < minNanos) {
            startAt(count);
        }
    }

    /** Whether the last burst of compilation is so recent that its effect could not have been seen yet. */
    boolean isCompiling() {
        long now = laps.get(laps.size() - 1).endNanos();
        return now - burstEndNanos < Math.min(WINDOW_NANOS, limits.measure()) && now < limits.compileCap();
    }

    private boolean isBurst() {
        Lap lap = laps.get(laps.size() - 1);
        long compiled = 0;
        long window = 0;
        for (int i = laps.size() - 1; i >= 0 && window < WINDOW_NANOS; i--) {
            compiled += laps.get(i).compilerNanos();
            window += laps.get(i).elapsedNanos();
        }
        return lap.compilerNanos() > IDLE_SHARE * (double) lap.elapsedNanos()
                && compiled > Math.min(BURST_NANOS, window / 5) + IDLE_SHARE * (double) window;
    }

    /** Whether the level has held since the start. If not, and there is time, the start moves to where it changed. */
    boolean confirm(Sieve sieve) {
        double least = sieve.usesProbe() ? MIN_SHIFT : MIN_UNPROBED_SHIFT;
        Optional<Levels.Shift> found = Levels.of(laps, start, sieve)
                .shift()
                .filter(shift -> Math.abs(Math.log(shift.ratio())) > least
                        && shift.point().t() >= MIN_T);
        if (found.isEmpty()) {
            return true;
        }
        Levels.Shift shift = found.get();
        boolean notable = Math.abs(Math.log(shift.ratio())) > NOTABLE_SHIFT;
        long compiled = laps.subList(shift.lastBefore(), shift.lap() + 1).stream()
                .mapToLong(Lap::compilerNanos)
                .sum();
        if (laps.get(laps.size() - 1).endNanos() >= limits.trendCap()) {
            // However late it is seen, one large gain from a compilation is warm-up.
            if (overtime || !notable || shift.ratio() > 1 || compiled <= COMPILATION_NANOS) {
                steady = false;
                return true;
            }
            overtime = true;
        }
        if (sieve.usesProbe()
                ? notable || (shift.ratio() < 1 - MIN_SHIFT && compiled > COMPILATION_NANOS)
                : notable && compiled > COMPILATION_NANOS) {
            lessonCalls = Math.max(lessonCalls, laps.get(shift.lap()).endCalls());
        }
        startAt(shift.lap() + 1);
        return false;
    }
}
