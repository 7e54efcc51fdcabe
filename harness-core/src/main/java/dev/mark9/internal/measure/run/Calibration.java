package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.worker.CalibrationBenchmarks;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.fork.worker.state.Loop;
import dev.mark9.internal.judge.estimate.ForkFigures;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.noise.Probe;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.sampling.AdaptiveStrategy;
import dev.mark9.internal.judge.sampling.ForkBudget;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.Launcher;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * What one short fork finds out about a JVM before any case runs on it.
 *
 * @param quiet goes on learning from every fork that follows
 * @param emptyLoop the measurement of a benchmark that does nothing, unless this is a smoke run
 */
public record Calibration(Environment environment, QuietRatioDetector quiet, Optional<ForkData> emptyLoop) {

    /** The array that {@link CalibrationBenchmarks#escape} consumes is at least this large. */
    private static final int ESCAPING_BYTES = 16;

    /** A JVM whose top compiler has removed no array after this long, and so many calls, is taken to remove none. */
    private static final long TOP_COMPILER_NANOS = 400_000_000;

    private static final long TOP_COMPILER_CALLS = 100_000;

    /** The top compiler's code comes and goes in the middle of samples, but one of this many has run nothing else. */
    private static final int COMPILED_SAMPLES = 10;

    private static final SampleRequest TRIAL =
            new SampleRequest(100, 100, 2_000_000, 0, SampleRequest.Round.SAME, false, false);

    /** Enough for the empty loop to be compiled and sampled, and no more than a case gets. In-process it is part of a test's first measurement. */
    static Duration brief(Settings settings) {
        return Collections.min(
                List.of(Duration.ofMillis(settings.isInProcess() ? 600 : 1000), settings.get(Options.MAX_TIME)));
    }

    /**
     * Calibrates a side's JVM with the side's own arguments.
     *
     * @throws BadInput if the JVM does not start
     */
    public static Calibration ofSide(Side side, Settings settings, Launcher launcher, Duration length) {
        try {
            return of(side, side.jvmArgs(), settings, launcher, length);
        } catch (ForkFailed e) {
            String log = e.failure().log();
            String why = log.contains("UnsupportedClassVersionError")
                    ? " Mark9 needs Java 17 or later."
                    : log.isBlank() ? "" : " It said:\n" + log.indent(2).stripTrailing();
            String jvm = Shell.line(
                    Stream.concat(Stream.of(side.java().toString()), Secrets.inArguments(side.jvmArgs()).stream())
                            .toList());
            throw new BadInput("Cannot use " + jvm + ": " + e.failure().cause() + "." + why, e);
        }
    }

    /**
     * Calibrates a side's JVM with these arguments.
     *
     * @param length the budget of the empty loop's fork, which runs for a quarter of it
     * @throws ForkFailed if the JVM does not start
     */
    public static Calibration of(
            Side side, List<String> jvmArgs, Settings settings, Launcher launcher, Duration length) {
        Side bare = new Side(side.label(), side.classPath(), side.java(), jvmArgs, List.of(), List.of());
        if (!settings.isInProcess() && !settings.isSmoke() && !settings.get(Options.NO_COMPILER_BLACKHOLES)) {
            try {
                Optional<Calibration> withBlackholes = attempt(bare, true, settings, launcher, length);
                if (withBlackholes.isPresent()) {
                    return withBlackholes.get();
                }
            } catch (ForkFailed e) {
                // This JVM may not know the flags. If the fault lies elsewhere, the next attempt meets it too.
            }
        }
        return attempt(bare, false, settings, launcher, length).orElseThrow();
    }

    private static Optional<Calibration> attempt(
            Side side, boolean blackholes, Settings settings, Launcher launcher, Duration length) {
        Case empty = benchmark(side, "empty", "()I");
        QuietRatioDetector quiet = new QuietRatioDetector();
        try (Fork fork = launcher.launch(empty, blackholes, Console.SILENT)) {
            EnvironmentFacts facts = new EnvironmentFacts(fork.describe());
            if (settings.isSmoke()) {
                return Optional.of(new Calibration(
                        facts.toEnvironment(side.jvmArgs(), settings.isInProcess(), false, 0, 0),
                        quiet,
                        Optional.empty()));
            }
            if (blackholes && !sinkWorks(fork, side, facts)) {
                return Optional.empty();
            }
            ForkSamples recording = measure(fork, empty, facts, quiet, length);
            // As read, because taking a wait out of a sample can leave less than the truth.
            Sample fastest = Collections.min(
                    SampleBatch.samplesOf(recording.measured()).stream()
                            .map(Sample::asRead)
                            .toList(),
                    Comparator.comparingDouble(Sample::ownPerCall));
            double probe = Probe.beside(fastest);
            return Optional.of(new Calibration(
                    facts.toEnvironment(
                            side.jvmArgs(), settings.isInProcess(), blackholes, fastest.ownPerCall(), probe),
                    quiet,
                    Optional.of(ForkFigures.of(recording, OperationScale.PLAIN))));
        }
    }

    /** A JVM that takes the flag but ignores it would drop the measured work, so the sink is tried for real. */
    private static boolean sinkWorks(Fork fork, Side side, EnvironmentFacts facts) {
        fork.start(Jobs.of(benchmark(side, "escape", "()J"), Probe.length(facts.timer())));
        long leastBytes = Long.MAX_VALUE;
        int compiled = 0;
        long nanos = 0;
        long calls = 0;
        do {
            Turn turn = fork.take(TRIAL);
            nanos += turn.elapsedNanos();
            calls += (long) turn.size() * TRIAL.calls();
            for (int i = 0; i < turn.size(); i++) {
                long bytes = turn.get(i, Signal.BYTES) / turn.get(i, Signal.CALLS);
                leastBytes = Math.min(leastBytes, bytes);
                compiled += bytes < CalibrationBenchmarks.UNUSED_BYTES ? 1 : 0;
            }
        } while (compiled < COMPILED_SAMPLES && (nanos < TOP_COMPILER_NANOS || calls < TOP_COMPILER_CALLS));
        fork.finish();
        return leastBytes >= ESCAPING_BYTES;
    }

    private static ForkSamples measure(
            Fork fork, Case benchmark, EnvironmentFacts facts, QuietRatioDetector quiet, Duration budget) {
        ForkBudget limits = ForkBudget.of(
                Settings.DEFAULTS.with(Options.MAX_TIME, budget.toMillis() + "ms"),
                facts.timer().timerErrorNs(),
                ForkBudget.Role.ALONE);
        SamplingStrategy strategy = new AdaptiveStrategy(limits, quiet, Optional.empty(), new Random(0));
        Job job = Jobs.of(benchmark, Probe.length(facts.timer()));
        fork.start(job);
        LiveForks.stepAlone(fork, job, strategy, budget);
        fork.finish();
        return strategy.recording();
    }

    private static Case benchmark(Side side, String method, String descriptor) {
        String owner = CalibrationBenchmarks.class.getName();
        Call call = new Call(
                Loop.class.getName(),
                owner,
                false,
                method,
                descriptor,
                List.of(),
                Call.NONE,
                List.of(),
                List.of(owner));
        return new Case(
                new Definition(owner + "." + method, List.of(call), List.of(), Traits.PLAIN),
                Map.of(),
                side,
                ModeData.PLAIN);
    }
}
