package dev.mark9;

import dev.mark9.internal.commands.api.AnnotatedRuns;
import dev.mark9.internal.commands.api.ComparisonView;
import dev.mark9.internal.commands.api.CountsView;
import dev.mark9.internal.commands.api.Lambda;
import dev.mark9.internal.commands.api.Mark8;
import dev.mark9.internal.commands.api.QuietConsole;
import dev.mark9.internal.commands.api.ReportView;
import dev.mark9.internal.commands.api.TaskRuns;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.judge.sampling.Mark8Strategy;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.output.store.ResultFiles;
import dev.mark9.result.Comparison;
import dev.mark9.result.Counts;
import dev.mark9.result.Report;
import dev.mark9.result.Result;
import dev.mark9.result.Scaling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * Measures code from a program or a test.
 *
 * <pre>{@code
 * Mark9.harness()
 *         .compare(Task.of("list", () -> list.contains(key)), Task.of("set", () -> set.contains(key)))
 *         .assertFasterBy(2);
 * }</pre>
 *
 * <p>A harness is immutable and may be shared between threads; measurements queue, so that only one runs at a time.
 * Tasks run in this JVM, on the calling thread, unless {@link #forked} or {@link #forks} says otherwise. Annotated
 * classes run in fresh JVMs. Bad input throws {@link IllegalArgumentException}, and code that fails throws {@link
 * BenchmarkFailedException}.
 *
 * <p>The static {@code mark8} methods follow Sestoft's <i>Microbenchmarks in Java and C#</i>, in this JVM.
 */
public final class Mark9 {
    private static final Console STANDARD_ERROR = new QuietConsole(text -> System.err.print(text));
    private static final Mark8 MARK8 = new Mark8(line -> System.out.println(line), STANDARD_ERROR);

    private final Settings settings;
    private final boolean forked;
    private final Consumer<String> inconclusive;
    private final Consumer<Report> listener;

    private Mark9(Settings settings, boolean forked, Consumer<String> inconclusive, Consumer<Report> listener) {
        this.settings = settings;
        this.forked = forked;
        this.inconclusive = inconclusive;
        this.listener = listener;
    }

    /**
     * Makes a harness.
     *
     * @return one with the default settings
     */
    public static Mark9 harness() {
        return new Mark9(
                Settings.DEFAULTS, false, message -> STANDARD_ERROR.say("Inconclusive: " + message), report -> {});
    }

    /**
     * Sets any option of the {@code run} command. A repeatable one gains a value.
     *
     * @param name such as {@code "precision"} or {@code "jvm-arg"}
     * @param value as on the command line, such as {@code "1%"}; {@code "true"} for a flag
     * @return a new harness
     */
    public Mark9 option(String name, String value) {
        Option<?> option = Options.named(name);
        if (!option.commands().contains(Command.RUN)) {
            throw new BadInput(option.flag() + " is not an option of run.");
        } else if (option.is(Trait.CHECKOUT)) {
            throw new BadInput(option.flag() + " is for a checkout, which only the command line builds.");
        }
        return new Mark9(settings.with(option, value), forked, inconclusive, listener);
    }

    /**
     * Sets the soft budget for one case.
     *
     * @param budget by default 0.8 s for a task in this JVM, and 5 s in fresh ones
     * @return a new harness
     */
    public Mark9 maxTime(Duration budget) {
        return option(Options.MAX_TIME.name(), budget.toNanos() + "ns");
    }

    /**
     * Runs tasks in as many fresh JVMs as the precision needs. What a task captures is serialized; static fields start afresh there.
     *
     * @return a new harness
     */
    public Mark9 forked() {
        return new Mark9(settings, true, inconclusive, listener);
    }

    /**
     * Runs each case in exactly this many fresh JVMs.
     *
     * @param count 0 for this JVM
     * @return a new harness
     */
    public Mark9 forks(int count) {
        return option(Options.FORKS.name(), Integer.toString(count));
    }

    /**
     * Says what an assertion does when the evidence allows either answer. By default it prints to standard error and passes.
     *
     * @param handler is given the message, and may throw the test framework's exception for a skipped test
     * @return a new harness
     */
    public Mark9 onInconclusive(Consumer<String> handler) {
        return new Mark9(settings, forked, handler, listener);
    }

    /**
     * Adds a listener.
     *
     * @param another is shown the report of every measurement
     * @return a new harness
     */
    public Mark9 onReport(Consumer<Report> another) {
        return new Mark9(settings, forked, inconclusive, listener.andThen(another));
    }

    /**
     * Measures a task.
     *
     * @param task the code
     * @return its result
     */
    public Result measure(Task task) {
        return publish(tasks().together(List.of(task.lambda))).results().get(0);
    }

    /**
     * Measures two tasks in alternating turns, so that both meet the same noise.
     *
     * @param baseline the one to compare with
     * @param candidate the one that is judged
     * @return their comparison
     */
    public Comparison compare(Task baseline, Task candidate) {
        TaskRuns tasks = tasks();
        ComparisonView comparison = (ComparisonView) publish(tasks.together(List.of(baseline.lambda, candidate.lambda)))
                .comparisons()
                .get(0);
        return tasks.isInProcess()
                ? comparison.answering(() -> new TaskRuns(settings.without(Options.FORKS), true, STANDARD_ERROR)
                        .answersAfterUse(baseline.lambda, candidate.lambda))
                : comparison;
    }

    /**
     * Measures a task at several sizes.
     *
     * @param task makes the task for a size, with the same name each time
     * @param sizes the values of the one parameter, which results call "size"
     * @return a result for each, and through {@link Report#scaling} the law that they follow
     */
    public Report sweep(IntFunction<Task> task, int... sizes) {
        return publish(tasks().sweep(size -> task.apply(size).lambda, sizes));
    }

    /**
     * Counts what a task executes. That needs fresh JVMs, so what it captures is serialized, as under {@link #forked}.
     *
     * @param task the code
     * @return its counts, which do not depend on the machine or its load
     */
    public Counts count(Task task) {
        RunData run = counting().together(List.of(task.lambda));
        publish(run);
        return new CountsView(run);
    }

    /**
     * Counts a task at several sizes, as {@link #count} does.
     *
     * @param task makes the task for a size, with the same name each time
     * @param sizes four or more, of which the largest is at least eight times the smallest
     * @return how its bytecodes grow
     */
    public Scaling countSweep(IntFunction<Task> task, int... sizes) {
        Report report = publish(counting().sweep(size -> task.apply(size).lambda, sizes));
        return report.scaling(report.results().get(0).name());
    }

    private TaskRuns counting() {
        return new TaskRuns(settings.with(Options.WORK_ONLY, "true"), true, STANDARD_ERROR);
    }

    /**
     * Runs the benchmarks of some classes and of the classes nested in them.
     *
     * @param classes with Mark9's annotations or JMH's
     * @return the report
     */
    public Report run(Class<?>... classes) {
        return publish(new AnnotatedRuns(settings, STANDARD_ERROR).run(List.of(classes)));
    }

    /**
     * Calls every case of some classes once, to see that none fails.
     *
     * @param classes with Mark9's annotations or JMH's
     * @return a report whose times mean nothing
     */
    public Report smoke(Class<?>... classes) {
        return option(Options.PRESET.name(), "smoke").run(classes);
    }

    /**
     * Reads a result file.
     *
     * @param file Mark9's, or JMH's JSON
     * @return its contents
     */
    public Report read(Path file) {
        return new ReportView(ResultFiles.read(file), settings, inconclusive);
    }

    private TaskRuns tasks() {
        return new TaskRuns(settings, forked, STANDARD_ERROR);
    }

    private Report publish(RunData run) {
        Report report = new ReportView(run, settings, inconclusive);
        listener.accept(report);
        Outcome outcome = Outcome.of(run, settings);
        if (outcome.status() == Outcome.FAILED) {
            throw new BenchmarkFailedException(String.join("\n", outcome.reasons()) + "\n\n" + report, report);
        }
        return report;
    }

    /** Prints the {@code #} lines that describe the system, which otherwise come before the first line of figures. */
    public static void systemInfo() {
        MARK8.printHeader();
    }

    /**
     * Sestoft's Mark8 with ten timings of at least a quarter of a second.
     *
     * @param name the line's first column
     * @param f is given the call's index
     * @return the result
     */
    public static Result mark8(String name, IntToDoubleFunction f) {
        return mark8(name, "", f);
    }

    /**
     * Sestoft's Mark8 with ten timings of at least a quarter of a second.
     *
     * @param name the line's first column
     * @param info its second, such as a size
     * @param f is given the call's index
     * @return the result
     */
    public static Result mark8(String name, String info, IntToDoubleFunction f) {
        return mark8(name, info, f, Mark8Strategy.TIMINGS, Mark8.MIN_SECONDS);
    }

    /**
     * Sestoft's Mark8: doubles the count of calls until a timing is long enough, then prints to {@code System.out} the name, the info, the mean and standard deviation in nanoseconds, and the count. Timings that met a collection, a compilation or class loading are left out.
     *
     * @param name the line's first column
     * @param info its second, such as a size
     * @param f is given the call's index
     * @param n the timings at each count; 2 or more
     * @param minTime the seconds that the last timing must reach
     * @return the result
     */
    public static Result mark8(String name, String info, IntToDoubleFunction f, int n, double minTime) {
        return mark8(new Lambda(name, IntToDoubleFunction.class, f, null), info, n, minTime, false);
    }

    /**
     * {@link #mark8(String, IntToDoubleFunction) Mark8} with untimed preparation before every call.
     *
     * @param name the line's first column
     * @param f the function and its preparation
     * @return the result
     */
    public static Result mark8Setup(String name, Benchmarkable f) {
        return mark8Setup(name, "", f);
    }

    /**
     * {@link #mark8(String, String, IntToDoubleFunction) Mark8} with untimed preparation before every call.
     *
     * @param name the line's first column
     * @param info its second, such as a size
     * @param f the function and its preparation
     * @return the result
     */
    public static Result mark8Setup(String name, String info, Benchmarkable f) {
        return mark8Setup(name, info, f, Mark8Strategy.TIMINGS, Mark8.MIN_SECONDS);
    }

    /**
     * {@link #mark8(String, String, IntToDoubleFunction, int, double) Mark8} with untimed preparation before every call.
     *
     * @param name the line's first column
     * @param info its second, such as a size
     * @param f the function and its preparation
     * @param n the timings at each count; 2 or more
     * @param minTime the seconds that the last timing must reach
     * @return the result
     */
    public static Result mark8Setup(String name, String info, Benchmarkable f, int n, double minTime) {
        return mark8(new Lambda(name, IntToDoubleFunction.class, f, f::setup), info, n, minTime, false);
    }

    /**
     * Sestoft's Mark6: as {@link #mark8(String, IntToDoubleFunction) Mark8}, with a line for every count.
     *
     * @param name each line's first column
     * @param f is given the call's index
     * @return the result at the last count
     */
    public static Result mark6(String name, IntToDoubleFunction f) {
        return mark8(
                new Lambda(name, IntToDoubleFunction.class, f, null),
                "",
                Mark8Strategy.TIMINGS,
                Mark8.MIN_SECONDS,
                true);
    }

    private static Result mark8(Lambda lambda, String info, int n, double minTime, boolean everyStep) {
        try {
            return harness()
                    .publish(MARK8.run(lambda, info, n, minTime, everyStep))
                    .results()
                    .get(0);
        } catch (ForkFailed e) {
            throw new BenchmarkFailedException(lambda.name() + " failed: " + e.failure(), null);
        }
    }
}
