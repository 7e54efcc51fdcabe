package dev.mark9.internal.commands.api;

import dev.mark9.internal.commands.app.RivalAnswers;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Variants;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Runs lambdas, in this JVM or in fresh ones. */
public final class TaskRuns {
    private static final String IN_PROCESS_BUDGET = "800ms";

    private final Settings settings;
    private final Console console;

    private record Entry(Lambda lambda, Map<String, String> params) {}

    public TaskRuns(Settings given, boolean forked, Console console) {
        Settings chosen = forked ? given : given.withDefault(Options.FORKS, "0");
        if (chosen.isInProcess() && !chosen.has(Options.PRESET)) {
            chosen = chosen.withDefault(Options.MAX_TIME, IN_PROCESS_BUDGET).with(Options.PRESET, "quick");
        }
        given.refuse(Trait.NOT_FOR_TASKS, "is for annotated classes, not for tasks.");
        if (given.all(Options.JVM).size() > 1
                || given.all(Options.THREADS).stream().mapToInt(List::size).sum() > 1
                || given.all(Options.RATE).stream().mapToInt(List::size).sum() > 1
                || given.all(Options.MODE).stream().mapToInt(List::size).sum() > 1) {
            throw new BadInput("Tasks take one --jvm, one --mode, one --rate and one count of --threads.");
        }
        this.settings = chosen;
        this.console = console;
    }

    /** Measures lambdas in turns, with the first as the baseline of any others. */
    public RunData together(List<Lambda> lambdas) {
        if (lambdas.stream().map(Lambda::name).distinct().count() < lambdas.size()) {
            throw new BadInput("Both tasks are named '" + lambdas.get(0).name() + "'. Give them different names.");
        }
        return run(List.of(
                lambdas.stream().map(lambda -> new Entry(lambda, Map.of())).toList()));
    }

    public RunData sweep(IntFunction<Lambda> lambda, int[] sizes) {
        if (sizes.length == 0) {
            throw new BadInput("A sweep needs at least one size.");
        }
        return run(Arrays.stream(sizes)
                .distinct()
                .mapToObj(size -> List.of(new Entry(lambda.apply(size), Map.of("size", Integer.toString(size)))))
                .toList());
    }

    public boolean isInProcess() {
        return settings.isInProcess();
    }

    /** Compares the answers of two lambdas that have been called in this JVM, each a number of times. That may have left them in different states. */
    public Agreement answersAfterUse(Lambda baseline, Lambda candidate) {
        try (Workspace workspace = new Workspace()) {
            return new RivalAnswers(settings, workspace, console)
                    .ofUsed(
                            toCase(new Entry(baseline, Map.of()), workspace),
                            toCase(new Entry(candidate, Map.of()), workspace));
        }
    }

    private RunData run(List<List<Entry>> entries) {
        try (Workspace workspace = new Workspace()) {
            List<ComparisonGroup> groups = entries.stream()
                    .map(group -> new ComparisonGroup(group.stream()
                            .map(entry -> toCase(entry, workspace))
                            .toList()))
                    .toList();
            return HostJvm.measure(
                    Plan.of(groups), RunInfoFactory.of(RunInfo.TASKS, List.of(), settings), settings, console);
        }
    }

    private Case toCase(Entry entry, Workspace workspace) {
        Case plain = settings.isInProcess()
                ? entry.lambda().here(entry.params())
                : entry.lambda().sent(entry.params(), side(entry.lambda()), workspace.newFile(".task"));
        return new Variants(settings)
                .of(plain.definition(), plain.params(), plain.side())
                .get(0);
    }

    private Side side(Lambda lambda) {
        List<Path> classPath =
                new ArrayList<>(HostJvm.classPath(List.of(lambda.function().getClass())));
        classPath.addAll(ClassPath.parse(settings.all(Options.CP)));
        Path java = settings.find(Options.JVM).map(Jvms::resolve).orElseGet(Jvms::current);
        return new Side("", classPath, java, settings.all(Options.JVM_ARG), List.of(), List.of());
    }
}
