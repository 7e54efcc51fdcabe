package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.sampling.ForkBudget;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.run.LiveForks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An extra fork of a case, which is warmed up and then run on while a profiler watches. */
final class ProfiledFork implements AutoCloseable {
    /** Without them a sample is blamed on the nearest safepoint, and not on the inlined method that it is in. */
    static final List<String> EXACT_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    static final List<String> FLIGHT_FLAGS = Stream.concat(
                    EXACT_FLAGS.stream(), Stream.of("-XX:FlightRecorderOptions:stackdepth=256"))
            .toList();

    final Fork fork;
    private final Case subject;
    private final SamplingStrategy strategy;
    private final Duration planned;
    private long calls;

    ProfiledFork(Case subject, Environment environment, Settings settings, Launcher launcher, Console console) {
        this.subject = subject;
        planned = settings.get(Options.MAX_TIME)
                .plus(settings.get(Options.WARMUP))
                .multipliedBy(2);
        strategy = new SamplingStrategies(
                        settings.with(Options.METHOD, "adaptive"),
                        environment,
                        new QuietRatioDetector(),
                        ForkBudget.Role.ALONE,
                        new Random(0))
                .of(subject, Optional.empty());
        fork = launcher.launch(subject, environment.compilerBlackholes(), console);
    }

    /** Gives async-profiler a command, and returns its answer. */
    String async(String command) {
        return fork.command(ProfilerCommands.ASYNC, command).get(0);
    }

    /** The operations in all of its {@link #run}s. */
    double operations() {
        return (double) calls * subject.operationsPerCall();
    }

    /** Sets the case up, and warms it up if it has a warm-up. */
    void warmUp() {
        Job job = Jobs.of(subject, 0);
        fork.start(job);
        if (strategy.keepsPace()) {
            LiveForks.stepAlone(fork, job, strategy, planned);
        }
        while (!strategy.done() && strategy.isWarming()) {
            strategy.accept(fork.take(strategy.next(strategy.turnNanos())));
        }
    }

    /** Runs it on for about so long, or to its end if it has one, and returns for how long. */
    long run(long wantedNanos) {
        long nanos = 0;
        while (strategy.keepsPace() ? nanos < wantedNanos : !strategy.done()) {
            Turn turn = fork.take(strategy.next(strategy.turnNanos()));
            strategy.accept(turn);
            nanos += turn.elapsedNanos();
            calls += IntStream.range(0, turn.size())
                    .mapToLong(sample -> turn.get(sample, Signal.CALLS))
                    .sum();
        }
        return nanos;
    }

    /** Warms it up, makes a flight recording of it, and returns how long that covers. */
    long recordFlight(Path file, long wantedNanos) {
        // Starting the recorder changes classes and throws compiled code away, so it first starts before the warm-up.
        fork.record();
        warmUp();
        fork.record();
        long nanos = run(wantedNanos);
        fork.saveRecording(file);
        return nanos;
    }

    @Override
    public void close() {
        fork.close();
    }
}
