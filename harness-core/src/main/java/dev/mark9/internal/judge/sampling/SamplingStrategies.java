package dev.mark9.internal.judge.sampling;

import dev.mark9.Level;
import dev.mark9.Mode;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.MethodKind;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import java.util.Optional;
import java.util.Random;

/** Chooses the procedure for a case's fork. */
public record SamplingStrategies(
        Settings settings, Environment environment, QuietRatioDetector quiet, ForkBudget.Role role, Random random) {
    /** A window is this long for each thread that shares a core, so that all get several time slices. */
    private static final long WINDOW_NANOS = 25_000_000;

    private static final long LONGEST_WINDOW_NANOS = 400_000_000;
    private static final int MAX_BATCHES_PER_TURN = 200;

    /** Whether {@code --method} has a say. */
    public static boolean hasMethods(Case subject) {
        return !subject.isThreaded()
                && (subject.mode().is(Mode.TIME) || subject.mode().is(Mode.THROUGHPUT));
    }

    /** One call, or one window if the calls wait for each other and so cannot each be made exactly once. */
    public static SampleRequest smokeRequest(Case subject) {
        boolean window = subject.isCoordinated() && !subject.mode().isBatched();
        return new SampleRequest(1, 1, window ? WINDOW_NANOS : 0, 0, SampleRequest.Round.NEW, true, false);
    }

    /** Why a case's figure would change if it compiled in the foreground, as a clause; empty if it would not. */
    public static Optional<String> whyNotMatched(Case subject, Settings settings) {
        if (subject.mode().isBatched()) {
            return Optional.of("it times a fixed number of calls, with whatever they compile");
        } else if (subject.mode().is(Mode.LATENCY)) {
            return Optional.of("it times single calls, with whatever holds them up");
        }
        return subject.jmh()
                .filter(jmh -> settings.get(Options.JMH_ITERATIONS)
                        || (subject.hasFixtures(Level.ROUND) && jmh.warmup().nanos() <= BatchSizer.ROUND_NANOS))
                .map(jmh -> "its iterations last as long as it declares");
    }

    /** The procedure for a fork of a matched pair. */
    public SamplingStrategy inLockstep(Case subject, Lockstep lockstep, Optional<WarmupHint> hint) {
        SamplingStrategy matched = lockstep.join(quiet, hint);
        return subject.jmh()
                .filter(jmh -> subject.hasFixtures(Level.ROUND))
                .<SamplingStrategy>map(jmh ->
                        new IterationStrategy(jmh, subject.mode(), Optional.of(matched), budget(), quiet, random))
                .orElse(matched);
    }

    /** The procedure for a matched fork with several threads, whose calls cannot be counted out. It warms up by the clock. */
    public SamplingStrategy byClock(Case subject, double delay, Optional<WarmupHint> hint) {
        // The threads stand still while they compile, and the clock does not.
        long nanos = Math.max(budget().warmup(), 3 * budget().countedWarmup(delay));
        return new SamplingStrategies(
                        settings.with(Options.WARMUP, nanos / 1000 + "us"), environment, quiet, role, random)
                .of(subject, hint);
    }

    public ForkBudget budget() {
        return ForkBudget.of(settings, environment.timer().timerErrorNs(), role);
    }

    /** The procedure for a fork that compiles naturally. */
    public SamplingStrategy of(Case subject, Optional<WarmupHint> hint) {
        ModeData mode = subject.mode();
        if (settings.isSmoke()) {
            return new SingleSampleStrategy(smokeRequest(subject));
        } else if (mode.is(Mode.COLD_START)) {
            return new SingleSampleStrategy(SampleRequest.single(mode.calls(), SampleRequest.Round.NEW));
        }
        boolean threaded = subject.isThreaded();
        boolean raw = threaded || mode.is(Mode.LATENCY);
        QuietRatioDetector probe = raw ? new QuietRatioDetector() : quiet;
        ForkBudget limits = budget();
        if (mode.rate() > 0) {
            return new RateStrategy(mode.rate(), limits);
        }
        long window = threaded
                ? Math.min(
                        LONGEST_WINDOW_NANOS,
                        WINDOW_NANOS
                                * (long) Math.ceil((double) mode.threads()
                                        / Math.max(1, environment.machine().cores())))
                : 0;
        // For single shots the counts are the experiment itself.
        boolean exact = mode.isBatched() || settings.get(Options.JMH_ITERATIONS);
        long patience = threaded && !exact && !mode.is(Mode.LATENCY) ? limits.patience() : 0;
        SamplingStrategy adaptive = new AdaptiveStrategy(limits, probe, hint, random);
        if (subject.jmh().isPresent()
                && (exact
                        || (subject.hasFixtures(Level.ROUND) && settings.get(Options.METHOD) == MethodKind.ADAPTIVE))) {
            return new ModeStrategy(
                    new IterationStrategy(
                            subject.jmh().get(),
                            mode,
                            exact ? Optional.empty() : Optional.of(adaptive),
                            limits,
                            probe,
                            random),
                    request -> request,
                    window,
                    raw,
                    patience);
        }
        if (!hasMethods(subject)) {
            return new ModeStrategy(
                    adaptive,
                    request -> !mode.isBatched()
                            ? request
                            : new SampleRequest(
                                    mode.calls(),
                                    MAX_BATCHES_PER_TURN,
                                    threaded ? 0 : request.nanos(),
                                    0,
                                    SampleRequest.Round.EACH_SAMPLE,
                                    true,
                                    request.touchHeap()),
                    window,
                    raw,
                    patience);
        }
        return switch (settings.get(Options.METHOD)) {
            case ADAPTIVE -> adaptive;
            case MARK8 ->
                new Mark8Strategy(Mark8Strategy.TIMINGS, Mark8Strategy.MIN_NANOS, limits.warmup(), step -> {});
            case MINIMUM -> new MinimumStrategy(limits, adaptive);
        };
    }
}
