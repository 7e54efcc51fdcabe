package dev.mark9.internal.policy;

import dev.mark9.Mode;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.model.JmhTraits;
import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.QuietLevel;
import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.samples.Sieve;
import dev.mark9.internal.worker.Job;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * JMH's procedure: so many iterations of warm-up and of measurement, each of a set length or of one batch.
 *
 * <p>With a guide, the counts are kept but long iterations end early. That serves a benchmark whose iteration-level
 * fixtures may give each iteration its own input, or work for only one call: its fixtures run just as under JMH.
 */
final class IterationPilot implements Pilot {
    /** An iteration passes over turns that compile or meet new pages for up to this many times its length. */
    private static final int PATIENCE = 4;

    private final JmhTraits plan;
    private final ModeData mode;
    private final Optional<Pilot> guide;
    private final Limits limits;
    private final QuietLevel quiet;
    private final Batching batching;
    private final List<Lap> laps = new ArrayList<>();
    private final List<List<Lap>> iterations = new ArrayList<>();
    private List<Lap> counted = new ArrayList<>();
    private int iteration;
    private int iterationStart;
    private long iterationNanos;
    private long wantedNanos = Batching.ROUND_NANOS;
    private boolean warm;
    private int start;

    /**
     * Makes a pilot for one fork.
     *
     * @param guide says when warm-up is over; empty if every iteration is to last as long as declared
     */
    IterationPilot(
            JmhTraits plan, ModeData mode, Optional<Pilot> guide, Limits limits, QuietLevel quiet, Random random) {
        this.plan = plan;
        this.mode = mode;
        this.guide = guide;
        this.limits = limits;
        this.quiet = quiet;
        this.batching = new Batching(limits, random);
        this.warm = guide.isEmpty();
    }

    private boolean inWarmup() {
        return iteration < plan.warmup().iterations();
    }

    private Job.Phase phase() {
        return inWarmup() ? plan.warmup() : plan.measurement();
    }

    private boolean isShort() {
        return phase().nanos() <= Batching.ROUND_NANOS;
    }

    @Override
    public Order next(long turnNanos) {
        boolean first = iterationStart == laps.size();
        Order.Round round = !first ? Order.Round.SAME : inWarmup() ? Order.Round.NEW_WARMUP : Order.Round.NEW;
        if (mode.isBatched()) {
            return Order.single(phase().batch(), round);
        }
        long nanos = Math.max(1, Math.min(turnNanos, phase().nanos() - iterationNanos));
        if (first) {
            // One call shows whether this iteration's input is far slower than the last, before a whole batch is risked
            // on it.
            return new Order(1, 1, nanos, 0, round, false, false);
        }
        Order order =
                batching.next(nanos, !warm && guide.orElseThrow().next(nanos).touchHeap());
        // In a short iteration, untimed calls would use up what the set-up has prepared.
        return new Order(
                order.calls(),
                order.maxSamples(),
                nanos,
                isShort() ? 0 : order.leadInCalls(),
                round,
                false,
                order.touchHeap());
    }

    @Override
    public void accept(Turn turn) {
        Lap lap = Lap.after(laps, turn);
        laps.add(lap);
        boolean oneQuickCall = iterationStart == laps.size() - 1
                && lap.samples().get(0).calls() == 1
                && lap.sampledNanos() < limits.sample();
        if (oneQuickCall) {
            batching.allowFor(lap.sampledNanos());
        } else {
            batching.accept(lap);
        }
        iterationNanos += lap.sampledNanos();
        if (!warm) {
            follow(guide.orElseThrow(), turn);
        } else if (lap.compilerNanos() == 0 && !inWarmup() && !Lap.helped(List.of(lap))) {
            lap.samples().forEach(quiet::learn);
        }
        boolean shortened = guide.isPresent() && !isShort();
        boolean settling = lap.faulting() || 5 * lap.compilerNanos() > lap.elapsedNanos();
        if (!shortened
                || (laps.size() > start && !oneQuickCall && (!settling || iterationNanos > PATIENCE * wantedNanos))) {
            counted.add(lap);
        }
        if (mode.isBatched() || iterationNanos >= phase().nanos() || (shortened && hasEnough())) {
            endIteration();
        }
    }

    private void follow(Pilot adaptive, Turn turn) {
        adaptive.accept(turn);
        warm = adaptive.done();
        startAt(laps.size());
        if (warm) {
            // What it measured shows how long it takes to see the rare costs.
            long seen = adaptive.recording().measured().stream()
                    .mapToLong(Lap::sampledNanos)
                    .sum();
            wantedNanos = Math.max(
                    wantedNanos,
                    Math.min(seen, limits.patience()) / plan.measurement().iterations());
        }
    }

    private boolean hasEnough() {
        long nanos = counted.stream().mapToLong(Lap::sampledNanos).sum();
        if (inWarmup() || nanos < wantedNanos) {
            return inWarmup() && nanos > 0;
        }
        return nanos >= 2 * wantedNanos || new Sieve(Lap.samplesOf(counted), quietValue(counted)).hasClean(0);
    }

    private void endIteration() {
        if (!inWarmup()) {
            iterations.add(counted.isEmpty() ? List.copyOf(laps.subList(iterationStart, laps.size())) : counted);
        }
        counted = new ArrayList<>();
        iteration++;
        iterationStart = laps.size();
        iterationNanos = 0;
    }

    private double quietValue(List<Lap> measured) {
        return mode.isBatched() || batching.nanosPerCall() > AdaptivePilot.MAX_PROBED_NANOS || Lap.helped(measured)
                ? 0
                : quiet.value();
    }

    @Override
    public boolean done() {
        return iterations.size() >= plan.measurement().iterations();
    }

    @Override
    public long turnNanos() {
        return batching.turnNanos();
    }

    @Override
    public boolean usesProbe() {
        return !mode.isBatched();
    }

    @Override
    public boolean isWarming() {
        return !mode.isBatched() && inWarmup();
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public void startAt(int turn) {
        start = Math.max(start, turn);
    }

    @Override
    public Recording recording() {
        List<Lap> measured = iterations.stream().flatMap(List::stream).toList();
        // JMH averages the iterations' scores, except that it pools timings of single calls.
        return new Recording(
                laps,
                measured,
                mode.isBatched() || mode.is(Mode.LATENCY) ? List.of(measured) : iterations,
                laps.indexOf(measured.get(0)),
                warm,
                quietValue(measured),
                mode.isBatched() ? 0 : limits.leastClean(),
                mode.isBatched() ? Recording.Reading.RAW : Recording.Reading.CLEAN_MEAN);
    }

    @Override
    public Optional<Lesson> lesson() {
        return guide.flatMap(Pilot::lesson);
    }
}
