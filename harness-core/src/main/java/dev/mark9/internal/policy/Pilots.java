package dev.mark9.internal.policy;

import dev.mark9.Level;
import dev.mark9.Mode;
import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.samples.QuietLevel;
import dev.mark9.internal.settings.MethodKind;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.worker.Order;
import java.util.Optional;
import java.util.Random;

/** Chooses the procedure for a case's fork. */
public record Pilots(Settings settings, Environment environment, QuietLevel quiet, boolean paired, Random random) {
    /** A crew's window is this long for each thread that shares a core, so that all get several time slices. */
    private static final long WINDOW_NANOS = 25_000_000;

    private static final long LONGEST_WINDOW_NANOS = 400_000_000;
    private static final int MAX_BATCHES_PER_TURN = 200;

    /** Whether {@code --method} has a say. */
    public static boolean hasMethods(Case subject) {
        return !subject.isCrewed()
                && (subject.mode().is(Mode.TIME) || subject.mode().is(Mode.THROUGHPUT));
    }

    public Pilot of(Case subject, Optional<Lesson> lesson) {
        ModeData mode = subject.mode();
        if (settings.isSmoke()) {
            // Calls that wait for each other cannot each be made exactly once.
            boolean window = subject.isCoordinated() && !mode.isBatched();
            return new OncePilot(new Order(1, 1, window ? WINDOW_NANOS : 0, 0, Order.Round.NEW, true, false));
        } else if (mode.is(Mode.COLD_START)) {
            return new OncePilot(Order.single(mode.calls(), Order.Round.NEW));
        }
        boolean crewed = subject.isCrewed();
        boolean raw = crewed || mode.is(Mode.LATENCY);
        QuietLevel probe = raw ? new QuietLevel() : quiet;
        Limits limits = Limits.of(settings, environment.timerErrorNs(), paired);
        long window = crewed
                ? Math.min(
                        LONGEST_WINDOW_NANOS,
                        WINDOW_NANOS * (long) Math.ceil((double) mode.threads() / Math.max(1, environment.cores())))
                : 0;
        // For single shots the counts are the experiment itself.
        boolean exact = mode.isBatched() || settings.get(Options.JMH_ITERATIONS);
        Pilot adaptive = new AdaptivePilot(limits, probe, lesson, random);
        if (subject.jmh().isPresent()
                && (exact
                        || (subject.hasFixtures(Level.ROUND) && settings.get(Options.METHOD) == MethodKind.ADAPTIVE))) {
            return new ModePilot(
                    new IterationPilot(
                            subject.jmh().get(),
                            mode,
                            exact ? Optional.empty() : Optional.of(adaptive),
                            limits,
                            probe,
                            random),
                    order -> order,
                    window,
                    raw);
        }
        if (!hasMethods(subject)) {
            return new ModePilot(
                    adaptive,
                    order -> !mode.isBatched()
                            ? order
                            : new Order(
                                    mode.calls(),
                                    MAX_BATCHES_PER_TURN,
                                    crewed ? 0 : order.nanos(),
                                    0,
                                    Order.Round.EACH_SAMPLE,
                                    true,
                                    order.touchHeap()),
                    window,
                    raw);
        }
        return switch (settings.get(Options.METHOD)) {
            case ADAPTIVE -> adaptive;
            case MARK8 -> new Mark8Pilot(Mark8Pilot.TIMINGS, Mark8Pilot.MIN_NANOS, limits.warmup(), step -> {});
            case MINIMUM -> new MinimumPilot(limits, adaptive);
        };
    }
}
