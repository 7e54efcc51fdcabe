package dev.mark9.internal.commands.api;

import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.judge.estimate.ForkFigures;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.sampling.Mark8Strategy;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.LocalFork;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.LiveForks;
import dev.mark9.internal.measure.run.MachineLock;
import dev.mark9.internal.output.report.Columns;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Sestoft's procedure in this JVM, printed in his layout: gnuplot plots the lines {@code using 2:3:4}. */
public final class Mark8 {
    public static final double MIN_SECONDS = Mark8Strategy.MIN_NANOS / 1e9;

    private static final Settings IN_PROCESS = Settings.DEFAULTS.with(Options.FORKS, "0");
    /** One JVM's timings are all the evidence that the procedure has, and it aims at no precision. */
    private static final List<String> RECORDED = List.of("--method=mark8", "--forks=1", "--precision=100%");

    private final Consumer<String> out;
    private final Console console;
    private volatile boolean headed;

    public Mark8(Consumer<String> out, Console console) {
        this.out = out;
        this.console = console;
    }

    @SuppressWarnings("try")
    public void printHeader() {
        try (MachineLock lock = MachineLock.acquire(IN_PROCESS, console)) {
            headed = true;
            Columns.header(
                            environment(),
                            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())
                    .forEach(out);
        }
    }

    private Environment environment() {
        Side side = new Side("", List.of(), Jvms.current(), List.of(), List.of(), List.of());
        return Calibrations.cached(
                        HostJvm.CALIBRATED,
                        side,
                        IN_PROCESS,
                        (subject, blackholes, ignored) -> new LocalFork(subject.side()))
                .environment();
    }

    /**
     * Measures and prints.
     *
     * @throws ForkFailed if the function throws
     */
    @SuppressWarnings("try")
    public RunData run(Lambda lambda, String info, int timings, double minSeconds, boolean everyStep) {
        if (timings < 2 || !(minSeconds > 0 && Double.isFinite(minSeconds))) {
            throw new BadInput("mark8 needs n of 2 or more and a positive minTime in seconds, not " + timings + " and "
                    + minSeconds + ".");
        }
        Case subject = lambda.here(info.isBlank() ? Map.of() : Map.of("info", info.strip()));
        Job job = Jobs.of(subject, 0);
        OperationScale scale = OperationScale.of(subject, job);
        try (MachineLock lock = MachineLock.acquire(IN_PROCESS, console);
                Fork fork = new LocalFork(subject.side())) {
            if (!headed) {
                printHeader();
            }
            Environment environment = environment();
            long start = System.nanoTime();
            SamplingStrategy strategy = new Mark8Strategy(timings, (long) (minSeconds * 1e9), 0, step -> {
                if (everyStep) {
                    out.accept(line(lambda, info, ForkFigures.of(step, scale)));
                }
            });
            fork.start(job);
            // The counts double, so all the timings together take less than twice the last, and that up to twice its
            // least time.
            LiveForks.stepAlone(fork, job, strategy, Duration.ofMillis((long) (8e3 * minSeconds * timings)));
            fork.finish();
            ForkData figures = ForkFigures.of(strategy.recording(), scale);
            CaseInfo head = new CaseInfo(lambda.name(), subject.params(), "", 0, 1, Set.of(), ModeData.PLAIN, 0);
            RunState state = new RunState(new RunPlan(
                    RunData.FORMAT_VERSION,
                    RunInfoFactory.of(RunInfo.TASKS, List.of(), IN_PROCESS),
                    RECORDED,
                    List.of(environment),
                    List.of(List.of(head)),
                    List.of(),
                    1,
                    "",
                    "",
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    Coverage.NONE,
                    null));
            state.add(new Pass(0, Map.of(0, figures), Map.of(), (System.nanoTime() - start) / 1e9));
            RunData run = state.result();
            if (!everyStep) {
                out.accept(line(lambda, info, figures));
            }
            run.results().get(0).warnings().forEach(note -> out.accept("# " + note));
            return run;
        }
    }

    private static String line(Lambda lambda, String info, ForkData fork) {
        return Columns.line(
                lambda.name(),
                Labels.visible(info),
                fork.times().timeNs(),
                fork.distribution().summary().sd(),
                fork.counts().callsPerSample());
    }
}
