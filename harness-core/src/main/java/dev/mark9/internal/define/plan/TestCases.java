package dev.mark9.internal.define.plan;

import dev.mark9.Level;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes benchmarks of unit tests. */
public record TestCases(Settings settings, Path runner) {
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
        return new Side(
                label,
                Stream.concat(suite.classPath().stream(), Stream.of(runner)).toList(),
                java(suite),
                Stream.concat(suite.launch().jvmArgs().stream(), settings.all(Options.JVM_ARG).stream())
                        .toList(),
                List.of(),
                List.of(),
                Optional.of(suite.launch().directory()),
                Optional.empty(),
                List.of(),
                suite.launch().environment());
    }

    /**
     * One test's case.
     *
     * @param className the class through which it is selected
     */
    public Case of(String name, String className, Side side) {
        String type = TestProtocol.BENCHMARK;
        Job.Slot state = new Job.Slot(
                Job.Kind.STATE,
                type,
                Job.Sharing.THREAD,
                List.of(new Job.Assignment(type, "className", className), new Job.Assignment(type, "name", name)),
                List.of(
                        new Job.Hook(Level.FORK, true, type, "find", "()V", new int[0]),
                        new Job.Hook(Level.CALL, true, type, "plan", "()V", new int[0])),
                List.of());
        Call call = new Call(type, type, false, "run", "()V", List.of(state), 0, List.of(), List.of());
        return new Variants(settings)
                .of(new Definition(name, List.of(call), List.of(), Traits.PLAIN), Map.of(), side)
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
