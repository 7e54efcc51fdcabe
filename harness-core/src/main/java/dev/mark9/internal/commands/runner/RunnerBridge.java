package dev.mark9.internal.commands.runner;

import dev.mark9.internal.commands.api.HostJvm;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.commands.app.Outputs;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.jmh.JmhArguments;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkCommand;
import dev.mark9.internal.output.report.Screen;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Does what one call of JMH's {@code Runner} asks for. All that it says goes through that runner's own output format. */
public final class RunnerBridge {
    /** The variable that names a file, which is written if a benchmark fails. JMH's runner itself goes on. */
    public static final String FAILURE_FILE = "MARK9_FAILURE_FILE";

    /** Mark9's own options, which win over the caller's. */
    static volatile List<String> options = List.of();

    private static final AtomicInteger RUNS = new AtomicInteger();

    private final JmhClasses jmh;
    private final RunnerOptions given;
    private final Object format;
    private final Console console;

    private RunnerBridge(Object runnerOptions, Object format, ClassLoader loader) {
        jmh = new JmhClasses(loader);
        given = new RunnerOptions(runnerOptions);
        this.format = format;
        console = new Console() {
            @Override
            public void say(String line) {
                print(line + "\n");
            }

            @Override
            public void output(String text) {
                print(text);
            }
        };
    }

    /**
     * Stands for the runner's method of that name.
     *
     * @throws Exception JMH's {@code RunnerException}, if the options cannot be honoured
     */
    public static Object perform(String method, Object runnerOptions, Object format) throws Exception {
        List<Class<?>> callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .dropWhile(RunnerBridge.class::equals)
                        .distinct()
                        .toList());
        RunnerBridge bridge =
                new RunnerBridge(runnerOptions, format, callers.get(0).getClassLoader());
        try {
            return bridge.perform(method, source(callers.subList(0, Math.min(2, callers.size()))));
        } catch (BadInput e) {
            throw bridge.refusal("Mark9: " + e.getMessage());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Mark9 supports JMH 1.21 to 1.37, and this one differs: " + e, e);
        }
    }

    /** JMH finds benchmarks through its annotation processor's list. Without that they are most likely in a folder, or beside the caller. */
    private static Planner.Source source(List<Class<?>> runnerAndCaller) {
        List<Path> all = ClassPath.expand(
                HostJvm.classPath(List.of(runnerAndCaller.get(runnerAndCaller.size() - 1), runnerAndCaller.get(0))));
        List<Path> likely = all.stream()
                .filter(entry -> {
                    try (ClassPath alone = new ClassPath(List.of(entry), Runtime.version())) {
                        return Files.isDirectory(entry)
                                || entry.equals(all.get(0))
                                || alone.read("META-INF/BenchmarkList").isPresent();
                    }
                })
                .toList();
        List<Path> ordered = ClassPath.expand(HostJvm.classPath(List.of()));
        List<Path> libraries =
                Stream.concat(ordered.stream(), all.stream()).distinct().toList();
        Planner.Source source =
                new Planner.Source(libraries.stream().filter(likely::contains).toList(), libraries);
        return new Planner(Settings.DEFAULTS).hasBenchmarks(source) ? source : new Planner.Source(libraries, List.of());
    }

    private Object perform(String method, Planner.Source source) throws Exception {
        JmhArguments.Request request =
                JmhArguments.parse(given.arguments(new Planner(Settings.DEFAULTS).parameterNames(source)));
        request.notices().forEach(console::say);
        Settings own = Settings.parse(options);
        List<String> inherited = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> !argument.startsWith("-javaagent:")
                        && !own.all(Options.JVM_ARG).contains(argument))
                .toList();
        Settings settings = JmhArguments.inherit(
                (own.has(Options.FORMAT) ? request.settings().without(Options.OUTPUT) : request.settings())
                        .overriddenBy(own),
                inherited,
                ForkCommand.optionVariables(),
                console::say);
        if (!new Planner(settings).hasBenchmarks(source)) {
            if (method.startsWith("list")) {
                return "";
            }
            throw (Exception) jmh.make("runner.NoBenchmarksException");
        }
        StringWriter text = new StringWriter();
        if (method.startsWith("list")) {
            Commands commands = new Commands(settings, console, text, Screen.PLAIN);
            if (method.equals("list")) {
                commands.listNames(source);
            } else {
                commands.list(source);
            }
            print("Benchmarks: \n" + text);
            return "";
        }
        Plan plan = new Planner(settings).run(source);
        if (method.equals("runSingle") && plan.cases().size() > 1) {
            throw refusal("runSingle needs one case, but the options choose "
                    + Differences.some(plan.cases().stream().map(Case::label).toList()) + ".");
        }
        List<Object> results = measure(plan, withNumberedFiles(settings, own));
        if (method.equals("runSingle") && results.isEmpty()) {
            throw refusal(
                    plan.cases().get(0).label() + " failed, so there is no result. The report above has the cause.");
        }
        return method.equals("run") ? results : results.get(0);
    }

    /** Mark9's own options hold for every run of a main, so each run after the first gets its number in their files' names. */
    private Settings withNumberedFiles(Settings settings, Settings own) {
        int number = RUNS.incrementAndGet();
        Settings numbered = settings;
        for (Option<Path> option : List.of(Options.JSON, Options.HTML, Options.OUTPUT)) {
            if (number > 1 && own.has(option)) {
                Path file = own.get(option);
                Path other = file.resolveSibling(
                        file.getFileName().toString().replaceFirst("(\\.[^.]*)?$", "-" + number + "$0"));
                console.say("This is run " + number + " of the main, so " + option.flag() + " goes to " + other + ".");
                numbered = numbered.with(option, other.toString());
            }
        }
        return numbered;
    }

    private List<Object> measure(Plan plan, Settings settings) throws Exception {
        StringWriter text = new StringWriter();
        Outputs outputs = new Outputs(settings, text, Screen.PLAIN);
        outputs.check(List.of());
        Pipeline pipeline = new Pipeline(settings, console, HostJvm.CALIBRATED);
        RunData run = pipeline.run(plan, RunInfoFactory.of(Command.RUN, List.of(), settings));
        try {
            outputs.deliver(List.of(run), true);
        } finally {
            pipeline.save(run);
            print(text.toString());
        }
        Outcome outcome = Outcome.of(run, settings);
        String verdictFile = System.getenv(FAILURE_FILE);
        if (outcome.status() != Outcome.DONE && verdictFile != null) {
            Files.write(Path.of(verdictFile), outcome.reasons());
        }
        if (outcome.status() != Outcome.DONE && (settings.get(Options.FAIL_FAST) || settings.has(Options.FAIL_ON))) {
            throw refusal(String.join("\n", outcome.reasons()));
        }
        Map<String, CaseData> measured =
                run.results().stream().filter(CaseData::ok).collect(Collectors.toMap(CaseData::label, each -> each));
        List<Object> results = new ArrayList<>();
        for (Case subject : plan.cases()) {
            if (subject.jmh().isPresent() && measured.containsKey(subject.label())) {
                results.add(new RunResults(jmh, run)
                        .of(subject, places(subject, plan), Objects.requireNonNull(measured.get(subject.label()))));
            }
        }
        results.sort(jmhsOrder());
        tellOwnFormat(results);
        return results;
    }

    /** For each parameter of a case, where its value stands among the benchmark's. JMH orders results by that. */
    private static Map<String, Integer> places(Case subject, Plan plan) {
        Map<String, Integer> places = new HashMap<>();
        subject.params()
                .forEach((name, value) -> places.put(
                        name,
                        plan.cases().stream()
                                .filter(each -> each.definition()
                                        .name()
                                        .equals(subject.definition().name()))
                                .map(each -> each.params().get(name))
                                .distinct()
                                .toList()
                                .indexOf(value)));
        return places;
    }

    @SuppressWarnings("unchecked") // it compares the objects that RunResults makes
    private Comparator<Object> jmhsOrder() throws ReflectiveOperationException {
        return (Comparator<Object>) Class.forName("org.openjdk.jmh.results.RunResult", true, jmh.loader())
                .getField("DEFAULT_SORT_COMPARATOR")
                .get(null);
    }

    /** A caller's own output format builds its report from these calls. JMH's would only repeat Mark9's table. */
    private void tellOwnFormat(List<Object> results) throws ReflectiveOperationException {
        if (format.getClass().getName().startsWith("org.openjdk.jmh.")) {
            return;
        }
        JmhClasses.call(format, "startRun");
        for (Object result : results) {
            JmhClasses.call(format, "startBenchmark", JmhClasses.call(result, "getParams"));
            JmhClasses.call(format, "endBenchmark", JmhClasses.call(result, "getAggregatedResult"));
        }
        JmhClasses.call(format, "endRun", results);
        console.say("Mark9 has no iterations to report, so the OutputFormat is told only of whole benchmarks.");
    }

    private Exception refusal(String message) throws ReflectiveOperationException {
        return (Exception) jmh.make("runner.RunnerException", message);
    }

    private synchronized void print(String text) {
        try {
            JmhClasses.call(format, "print", text);
            JmhClasses.call(format, "flush");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("JMH's output format cannot print", e);
        }
    }
}
