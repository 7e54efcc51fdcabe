package dev.mark9.internal.commands.api;

import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.measure.launch.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the benchmarks of classes that the caller has loaded. */
public record AnnotatedRuns(Settings settings, Console console) {
    public RunData run(List<Class<?>> classes) {
        if (classes.isEmpty()) {
            throw new BadInput("Name at least one class to run.");
        }
        List<Path> classPath = HostJvm.classPath(classes);
        Planner.Source source = new Planner.Source(
                classes.stream().map(AnnotatedRuns::origin).distinct().toList(), classPath);
        for (Class<?> type : classes) {
            if (!new Planner(only(List.of(type), Settings.DEFAULTS)).hasBenchmarks(source)) {
                throw new BadInput(type.getName() + " has no benchmarks. Mark a method with @dev.mark9.Benchmark.");
            }
        }
        Settings chosen = only(classes, settings);
        List<String> operands = source.targets().stream().map(Path::toString).toList();
        return HostJvm.measure(
                new Planner(chosen).run(source), RunInfoFactory.of(Command.RUN, operands, chosen), chosen, console);
    }

    private static Path origin(Class<?> type) {
        return HostJvm.origin(type)
                .orElseThrow(
                        () -> new BadInput(type.getName() + " is not from a jar or a folder, so no fork can load it."));
    }

    /** As an exclusion, because that narrows the caller's own filters where an inclusion would widen them. */
    private static Settings only(List<Class<?>> classes, Settings settings) {
        return settings.with(
                Options.EXCLUDE,
                classes.stream()
                        .map(type -> Pattern.quote(type.getName().replace('$', '.') + "."))
                        .collect(Collectors.joining("|", "^(?!", ")")));
    }
}
