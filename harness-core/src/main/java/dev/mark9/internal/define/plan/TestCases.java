package dev.mark9.internal.define.plan;

import dev.mark9.Level;
import dev.mark9.Mode;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes benchmarks of unit tests. */
public record TestCases(Settings settings) {
    /** The clock's work would otherwise make the project's compiled methods larger, and so change what is inlined. */
    private static final List<CompilerHint> OUT_OF_LINE = Stream.of("start", "stop")
            .map(method -> new CompilerHint("dontinline", Stopwatch.class.getName(), method))
            .toList();

    /** The JVM that a suite runs on: the user's choice, or else the build's. */
    public Path java(TestSuite suite) {
        if (settings.all(Options.JVM).size() > 1) {
            throw new BadInput("--tests takes one --jvm.");
        }
        return suite.launch()
                .java()
                .filter(own -> !settings.namesJvm())
                .or(() -> settings.find(Options.JVM).map(Jvms::resolve))
                .orElseGet(Jvms::current);
    }

    /** Where a suite's tests run. */
    public Side side(String label, TestSuite suite) {
        return side(label, suite, List.of());
    }

    /** The same with an agent of Mark9's. */
    public Side side(String label, TestSuite suite, List<String> agent) {
        return new Side(
                label,
                suite.classPath(),
                java(suite),
                Stream.concat(suite.launch().jvmArgs().stream(), settings.all(Options.JVM_ARG).stream())
                        .toList(),
                OUT_OF_LINE,
                List.of(),
                Optional.of(suite.launch().directory()),
                Optional.empty(),
                List.of(),
                new Side.OfTests(suite.launch().environment(), agent));
    }

    /** The case of a test that is only counted. */
    public Case untimed(String label, Side side) {
        return of(label, "", "", "", false, side);
    }

    /** A case whose one call follows some orders for a whole suite. The last argument is the jar of what runs tests. */
    public Case ofSuite(TestSuite suite, Path orders, Path runner) {
        String type = TestProtocol.SUITE;
        Job.Slot state = new Job.Slot(
                Job.Kind.STATE,
                type,
                Job.Sharing.THREAD,
                List.of(new Job.Assignment(type, "file", orders.toString())),
                List.of(),
                List.of());
        return new Case(
                new Definition(
                        "the tests",
                        List.of(new Call(type, type, false, "run", "()V", List.of(state), 0, List.of(), List.of())),
                        List.of(),
                        Traits.PLAIN),
                Map.of(),
                side("", suite).with(java(suite), List.of(), List.of(runner)),
                new ModeData(Mode.FIXED_WORK, "", 1, 1, false));
    }

    /**
     * One test's case.
     *
     * @param className the class through which it is selected
     * @param orders the file that says how to time it
     * @param fresh whether each call needs a JVM of its own
     */
    public Case of(String label, String name, String className, String orders, boolean fresh, Side side) {
        String type = TestProtocol.BENCHMARK;
        Job.Slot state = new Job.Slot(
                Job.Kind.STATE,
                type,
                Job.Sharing.THREAD,
                List.of(
                        new Job.Assignment(type, "className", className),
                        new Job.Assignment(type, "name", name),
                        new Job.Assignment(type, "file", orders)),
                List.of(
                        new Job.Hook(Level.FORK, true, type, "find", "()V", new int[0]),
                        new Job.Hook(Level.FORK, false, type, "close", "()V", new int[0])),
                List.of());
        Call call = new Call(type, type, false, "run", "()V", List.of(state), 0, List.of(), List.of());
        return new Variants(fresh ? settings.with(Options.MODE, Parsers.spell(Mode.COLD_START)) : settings)
                .of(new Definition(label, List.of(call), List.of(), Traits.PLAIN), Map.of(), side)
                .get(0);
    }

    /** What differs between the main code and the libraries of each pair of suites. */
    public Differences differences(List<TestSuite> older, List<TestSuite> newer) {
        Function<TestSuite, ClassPathContents> contents =
                suite -> ClassPathContents.of(suite.shipped(), Jvms.release(java(suite)), List.of());
        return Differences.of(IntStream.range(0, newer.size())
                .mapToObj(i -> new Differences.Sides(contents.apply(older.get(i)), contents.apply(newer.get(i)), true))
                .toList());
    }
}
