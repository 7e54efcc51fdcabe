package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.QuietLevel;
import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.samples.Sample;
import dev.mark9.internal.samples.Sieve;
import dev.mark9.internal.samples.Taint;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Mark9's own procedure: warm up on evidence, then measure until there are enough clean samples. */
public final class AdaptivePilot implements Pilot {
    private static final int MIN_SAMPLES = 8;
    /** Rare costs matter when they are this share of the time, and then a fork waits to see several. */
    private static final double RARE_SHARE = 0.02;

    private static final int RARE_COUNT = 8;
    private static final int FAULTING_TURNS = 3;
    private static final int FEW_CALLS = 100;
    private static final int RECENT_SAMPLES = 4;
    private static final int MAX_TOUCHES = 4;
    /** Until then the probe's own loops may not be compiled. */
    private static final long PROBE_READY_NANOS = 60_000_000;

    /** Probes at the two ends of a longer call say nothing of its middle. */
    static final long MAX_PROBED_NANOS = 100_000_000;

    /** Quiet stretches on a busy core last a few milliseconds, so waiting for a longer call to fall in one is futile. */
    private static final long MAX_AWAITED_NANOS = 10_000_000;

    private final Limits limits;
    private final QuietLevel quiet;
    private final Optional<Lesson> taught;
    private final List<Lap> laps = new ArrayList<>();
    private final Batching batching;
    private final Warmup warmup;
    private long nextLookNanos;
    private int judgedStart = -1;
    private int touches;
    private int touchedAt;
    private long periodNanos;
    private boolean ownFaults;

    /**
     * Makes a pilot for one fork.
     *
     * @param taught empty for a case's first fork, which then runs well past its apparent steady state
     */
    public AdaptivePilot(Limits limits, QuietLevel quiet, Optional<Lesson> taught, Random random) {
        this.limits = limits;
        this.quiet = quiet;
        this.taught = taught;
        this.batching = new Batching(limits, random);
        Lesson lesson = taught.orElse(new Lesson(0, 0, false));
        this.periodNanos = lesson.periodNanos();
        this.ownFaults = lesson.ownFaults();
        // A periodic cost must be met at a random phase, or every fork would miscount it in the same way.
        long phase = (long) (random.nextDouble() * Math.min(periodNanos, limits.patience()));
        this.warmup = new Warmup(limits, laps, lesson.warmupCalls(), phase);
    }

    @Override
    public Order next(long turnNanos) {
        boolean touch = allocatesTooSlowlyToOutgrowFaults();
        if (touch) {
            touches++;
            touchedAt = laps.size();
        }
        return batching.next(turnNanos, touch);
    }

    private boolean allocatesTooSlowlyToOutgrowFaults() {
        if (ownFaults
                || touches == MAX_TOUCHES
                || laps.size() - Math.max(touchedAt, warmup.settled()) < FAULTING_TURNS) {
            return false;
        }
        List<Lap> recent = laps.subList(laps.size() - FAULTING_TURNS, laps.size());
        List<Sample> samples = Lap.samplesOf(recent);
        long span = Lap.sum(samples, Sample::spanNanos);
        return recent.stream().allMatch(Lap::faulting)
                && (Lap.sum(samples, Sample::bytes) > 0 || span > Lap.sum(samples, Sample::nanos))
                && 2 * Lap.sum(samples, Sample::faults) * Sample.FAULT_NANOS < span;
    }

    @Override
    public void accept(Turn turn) {
        Lap lap = Lap.after(laps, turn);
        laps.add(lap);
        batching.accept(lap);
        warmup.observe();
        if (lap.startNanos() > PROBE_READY_NANOS
                && laps.size() > warmup.settled()
                && lap.compilerNanos() == 0
                && !Lap.helped(List.of(lap))) {
            lap.samples().forEach(quiet::learn);
        }
    }

    @Override
    public boolean done() {
        if (warmup.start() >= laps.size()) {
            return false;
        }
        long now = laps.get(laps.size() - 1).endNanos();
        if (judgedStart != warmup.start() && now >= nextLookNanos) {
            long since = now - laps.get(warmup.start()).startNanos();
            if (since >= limits.measure() && !isScouting(now) && !warmup.isCompiling()) {
                nextLookNanos = now + Math.max(limits.measure() / 5, since / 10);
                if (hasEnough(now, since)) {
                    judgedStart = warmup.start();
                }
            }
        }
        return judgedStart == warmup.start();
    }

    private boolean isScouting(long now) {
        long warm = laps.get(Math.min(warmup.settled(), laps.size() - 1)).startNanos();
        return taught.isEmpty()
                && now < limits.budget()
                && (now < Math.max(limits.scout(), warm + warm / 2) || hasBeenFaster());
    }

    /**
     * A slow call that is compiled in the middle of its loop loses that code when it first leaves the loop, and then runs
     * several times slower, with the compiler idle, for a dozen calls or more.
     */
    private boolean hasBeenFaster() {
        if (laps.get(laps.size() - 1).endCalls() > FEW_CALLS) {
            return false;
        }
        double[] times = Stats.of(Lap.samplesOf(laps), Sample::ownPerCall);
        return Arrays.stream(times)
                        .skip(Math.max(0, times.length - RECENT_SAMPLES))
                        .max()
                        .orElseThrow()
                > 2 * Arrays.stream(times).min().orElseThrow();
    }

    private boolean hasEnough(long now, long since) {
        List<Sample> samples = Lap.samplesOf(measured());
        long measuredNanos = Lap.sum(samples, Sample::spanNanos);
        long faultingNanos = ownFaults
                ? 0
                : sinceStart().stream()
                        .filter(Lap::faulting)
                        .mapToLong(Lap::elapsedNanos)
                        .sum();
        boolean waitedOut = faultingNanos > 0 && now >= limits.faultCap();
        boolean outOfPatience = waitedOut || since - faultingNanos >= limits.patience();
        if (faultingNanos > 0 && measuredNanos < limits.clean()) {
            // Later forks inherit this finding, so it takes the whole wait, and faults to the end of it.
            ownFaults = waitedOut && laps.get(laps.size() - 1).faulting();
            return ownFaults && hasEnough(now, since);
        }
        if (samples.isEmpty()
                || (!outOfPatience && (measuredNanos < limits.measure() || samples.size() < MIN_SAMPLES))) {
            return false;
        }
        Sieve sieve = new Sieve(samples, quietValue());
        if (outOfPatience ? isWorthSaving(sieve, since - faultingNanos, now) : awaitsClean(samples, sieve)) {
            return false;
        }
        // How long to watch for rare costs is fixed beforehand. Stopping on their count would bias their rate.
        if (since < Math.min(RARE_COUNT * periodNanos, limits.scout())) {
            return false;
        }
        if (!warmup.confirm(Sieve.preferQuiet(samples, quietValue(), limits.clean()))) {
            return false;
        }
        Sieve.Rare rare = sieve.rare();
        if (taught.isEmpty() && rare.share() > RARE_SHARE) {
            periodNanos = measuredNanos / rare.count();
        }
        return true;
    }

    private boolean awaitsClean(List<Sample> samples, Sieve sieve) {
        Sieve awaited = batching.nanosPerCall() > MAX_AWAITED_NANOS ? new Sieve(samples, 0) : sieve;
        return !awaited.hasClean(limits.clean());
    }

    /** A fork that never met a quiet core is wasted, so it waits on for as long as warming up another would take. */
    private boolean isWorthSaving(Sieve sieve, long waited, long now) {
        return !limits.paired()
                && sieve.usesProbe()
                && batching.nanosPerCall() <= MAX_AWAITED_NANOS
                && waited < limits.patience() + Math.min(now - waited, limits.patience())
                && !sieve.hasClean(limits.leastClean());
    }

    private double quietValue() {
        return batching.nanosPerCall() > MAX_PROBED_NANOS || Lap.helped(sinceStart()) ? 0 : quiet.value();
    }

    private List<Lap> sinceStart() {
        return laps.subList(warmup.start(), laps.size());
    }

    /** A stretch in which the heap grows is warm-up too, even when it comes late. */
    private List<Lap> measured() {
        return sinceStart().stream().filter(lap -> ownFaults || !lap.faulting()).toList();
    }

    /** Faults that allocation explains come from the heap, and may only have outlasted the wait. */
    private boolean keepsHeapFaults() {
        List<Sample> samples = Lap.samplesOf(measured());
        return Taint.PAGE_FAULTS.in(new Sieve(samples, 0).kept())
                && Sample.explains(Lap.sum(samples, Sample::bytes), Lap.sum(samples, Sample::faults));
    }

    @Override
    public long turnNanos() {
        return batching.turnNanos();
    }

    @Override
    public boolean keepsPace() {
        return true;
    }

    @Override
    public int start() {
        return warmup.start();
    }

    @Override
    public void startAt(int turn) {
        warmup.startAt(turn);
    }

    @Override
    public Recording recording() {
        return new Recording(
                laps,
                measured(),
                warmup.settled(),
                warmup.steady() && !keepsHeapFaults(),
                quietValue(),
                limits.leastClean(),
                Recording.Reading.CLEAN_MEAN);
    }

    @Override
    public Optional<Lesson> lesson() {
        // Only the first fork raises the warm-up: one that met noise would otherwise lengthen all that follow it.
        return Optional.of(
                new Lesson(taught.map(Lesson::warmupCalls).orElse(warmup.lessonCalls()), periodNanos, ownFaults));
    }
}
