package dev.mark9.corpus.trace;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Runs the real engine on recorded traces. */
public record Replay(ReplayLauncher launcher, Settings settings) {
    private static final int HUNDRED = 100;

    /** As {@code run} would measure these benchmarks. */
    public RunData run(Collection<String> benchmarks) {
        return replay(
                "run",
                pass -> {},
                benchmarks.stream()
                        .map(name -> new ComparisonGroup(List.of(caseOf(name, "", 1))))
                        .toList());
    }

    /**
     * As {@code compare} would judge them, from recorded pairs of identical code.
     *
     * @param percent how much slower the new side is made, by counting fewer operations for its calls
     */
    public RunData compare(Collection<String> benchmarks, int percent) {
        return compare(benchmarks, percent, pass -> {});
    }

    /** Likewise, and shows each pass. */
    public RunData compare(Collection<String> benchmarks, int percent, Consumer<Pass> journal) {
        return replay(
                "compare",
                journal,
                benchmarks.stream()
                        .map(name -> new ComparisonGroup(
                                List.of(caseOf(name, "old", HUNDRED + percent), caseOf(name, "new", HUNDRED))))
                        .toList());
    }

    private RunData replay(String command, Consumer<Pass> journal, List<ComparisonGroup> groups) {
        Plan plan = Plan.of(groups);
        // A trace gives its turns whatever is asked for, which suits only forks that are steered by the clock.
        Engine engine = new Engine(
                plan,
                settings.with(Options.JIT, "natural"),
                new Calibrations(plan, settings, launcher, new HashMap<>()));
        RunInfo info = RunInfo.bare(command, settings.find(Options.SEED).orElse(0L), "");
        return engine.run(
                new RunState(engine.runPlan(info, "", "")), launcher, launcher::nanoTime, Console.SILENT, journal);
    }

    static Case caseOf(String name, String side, int operationsPerCall) {
        String owner = Labels.owner(name);
        Call call =
                new Call(owner, owner, false, Labels.method(name), "()V", List.of(), Call.NONE, List.of(), List.of());
        Traits traits = new Traits(false, operationsPerCall, List.of(), Set.of(), ModeSettings.PLAIN, Optional.empty());
        return new Case(
                new Definition(name, List.of(call), List.of(), traits),
                Map.of(),
                new Side(side, List.of(), Path.of("java"), List.of(), List.of(), List.of()),
                ModeData.PLAIN);
    }
}
