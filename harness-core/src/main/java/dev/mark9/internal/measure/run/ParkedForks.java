package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.ForkFailed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Warm forks that are kept alive and idle until the core is quiet. A host is often busy for many seconds on end. Warming up
 * takes most of a fork's time and needs no quiet core, so such a spell is spent on that, and the next quiet one on measuring.
 */
final class ParkedForks implements AutoCloseable {
    private static final int MAX_FORKS = 32;

    /** Together they may hold what one JVM may take for its heap by default. */
    private static final double MAX_MEMORY_SHARE = 0.25;

    private final RunState state;
    private final LongSupplier clock;

    /** The one that has rested longest comes first. */
    private final List<Parked> forks = new ArrayList<>();

    private boolean open;
    private boolean quiet;

    /** The group whose failure stopped the parking, until it has had another pass. */
    private OptionalInt retried = OptionalInt.empty();

    /**
     * A parked fork.
     *
     * @param figures reads it, once it has ended
     * @param seconds what it has taken so far
     */
    record Parked(int group, LiveForks live, Supplier<Map<Integer, ForkData>> figures, double seconds) {}

    /** Starts with none. Unless it is open, it never takes any. */
    ParkedForks(RunState state, LongSupplier clock, boolean open) {
        this.state = state;
        this.clock = clock;
        this.open = open;
    }

    int size() {
        return forks.size();
    }

    /** Whether there is room for this fork, and it would not disturb the forks that run meanwhile. */
    boolean accepts(LiveForks live) {
        return open
                && forks.size() < MAX_FORKS
                && live.memoryShare()
                                + forks.stream()
                                        .mapToDouble(fork -> fork.live.memoryShare())
                                        .sum()
                        <= MAX_MEMORY_SHARE
                && live.keepToThemselves();
    }

    /** Parks a fork, and returns its unfinished pass. */
    Pass add(Parked fork) {
        forks.add(fork);
        state.park(fork.group, 1, fork.seconds);
        return Pass.unfinished(fork.group);
    }

    /** Takes no more, and has those that are parked go next, so that a group that has failed gets a pass without them. */
    void clearFor(int group) {
        open = false;
        retried = OptionalInt.of(group);
    }

    /** Learns from the latest pass whether the core is quiet now, and whether a failure had nothing to do with parking. */
    void saw(Pass pass, boolean alone) {
        if (alone && retried.equals(OptionalInt.of(pass.group()))) {
            open = !pass.failures().isEmpty();
            retried = OptionalInt.empty();
        }
        quiet = pass.forks().values().stream().anyMatch(fork -> fork.core().quiet());
    }

    /** Whether one of them should go on before a new fork is started. */
    boolean isDue() {
        return !forks.isEmpty() && (quiet || !open);
    }

    /**
     * Has one of them go on, until it ends or is parked again. On a quiet core it is the one whose case needs it most. On a
     * busy one they take turns to look, for as long as any has the time, and then they end with what they have.
     */
    Pass resume(boolean inTime) {
        Optional<Parked> patient = quiet
                ? forks.stream().min(Comparator.comparingInt(fork -> state.quietPasses(fork.group)))
                : forks.stream().filter(fork -> state.mayWait(fork.group)).findFirst();
        Parked fork = patient.orElse(forks.get(0));
        boolean waits = inTime && patient.isPresent();
        long start = clock.getAsLong() - fork.live.stoppedNanos();
        boolean ended = true;
        Map<Integer, Failure> failures = Map.of();
        try {
            fork.live.resume(waits);
            ended = fork.live.run(waits && open);
        } catch (ForkFailed e) {
            failures = Map.of(0, e.failure());
        }
        if (ended) {
            fork.live.close();
        }
        double seconds = fork.seconds + Math.max(0, clock.getAsLong() - fork.live.stoppedNanos() - start) / 1e9;
        forks.remove(fork);
        state.park(fork.group, -1, -fork.seconds);
        return ended
                ? new Pass(fork.group, failures.isEmpty() ? fork.figures.get() : Map.of(), failures, seconds)
                : add(new Parked(fork.group, fork.live, fork.figures, seconds));
    }

    @Override
    public void close() {
        forks.forEach(fork -> fork.live.close());
    }
}
