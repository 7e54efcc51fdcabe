package dev.mark9.internal.run;

import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunInfo;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.ReplayLauncher;
import dev.mark9.internal.model.Call;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.ComparisonGroup;
import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.ModeSettings;
import dev.mark9.internal.model.Side;
import dev.mark9.internal.model.Traits;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.schedule.Pass;
import dev.mark9.internal.schedule.RunState;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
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

    private static Case caseOf(String name, String side, int operationsPerCall) {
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
