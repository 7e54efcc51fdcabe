package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import dev.mark9.result.Verdict;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times the set-up and the first call of the cases whose work at start-up has grown much, as cases of their own. */
record ColdStarts(
        Settings settings, Calibrations calibrations, Launcher launcher, LongSupplier clock, Console console) {
    /** One case stands for all that have grown at the same line, and further lines most likely have the same cause. */
    private static final int MAX_CASES = 3;

    private record Grown(ComparisonGroup group, Counted counts, Impact impact, Effects.Start change) {
        String cause() {
            return change.lines().stream()
                    .findFirst()
                    .map(WorkChange.Line::method)
                    .orElse("");
        }
    }

    /** The comparison with those cases. */
    RunData addTo(RunData run, Plan plan, RunState state) {
        List<Grown> chosen = choose(run, plan, state);
        if (chosen.isEmpty()) {
            return run;
        }
        List<ComparisonGroup> groups = chosen.stream()
                .map(each -> new ComparisonGroup(
                        each.group.cases().stream().map(Case::atStartup).toList()))
                .toList();
        Engine engine = new Engine(
                Plan.of(groups),
                settings.without(Options.JIT).without(Options.JMH_ITERATIONS).without(Options.UNTIL_DECIDED),
                calibrations);
        RunState cold = new RunState(engine.runPlan(run.run(), "", "")
                .staged(Map.of(), run.coverage().change().subjects()));
        IntStream.range(0, groups.size())
                .forEach(i -> cold.add(surveyed(i, groups.get(i).key(), chosen.get(i))));
        cold.add(new Event.Admitted(IntStream.range(0, groups.size()).boxed().toList()));
        return run.plus(engine.run(cold, launcher, clock, console.quiet(), pass -> Shutdown.check()));
    }

    /** A case that fails the gate by its own time needs no second verdict. One whose threads wait for each other cannot make a single call. */
    private List<Grown> choose(RunData run, Plan plan, RunState state) {
        Thresholds thresholds = new Thresholds(settings);
        Set<CaseId> slower = run.comparisons().stream()
                .filter(each -> each.verdict() == Verdict.SLOWER && thresholds.mayFail(each.id()))
                .map(each -> each.id().on(""))
                .collect(Collectors.toSet());
        List<Grown> all = IntStream.range(0, plan.groups().size())
                .boxed()
                .flatMap(group -> state.counts(group).stream()
                        .filter(counts -> !run.ofTests())
                        .flatMap(counts -> counts.effects().grownStartup().stream()
                                .map(change -> new Grown(
                                        plan.groups().get(group),
                                        counts,
                                        state.impact(group).orElseThrow(),
                                        change))))
                .filter(each -> !each.group.cases().get(0).isCoordinated()
                        && !each.group.cases().get(0).isProgram())
                .sorted(Comparator.comparing((Grown each) -> !slower.contains(each.counts.id()))
                        .thenComparing(each -> !thresholds.mayFail(each.counts.id()))
                        .thenComparingDouble(each -> -each.change.ratio()))
                .toList();
        Set<String> causes = new HashSet<>();
        return all.stream()
                .filter(each -> causes.add(each.cause()) && !slower.contains(each.counts.id()))
                .limit(MAX_CASES)
                .toList();
    }

    private Event.Surveyed surveyed(int group, CaseId id, Grown grown) {
        Function<@Nullable Work, Work> startup = work ->
                Objects.requireNonNull(Objects.requireNonNull(work).startup()).asWork();
        Work older = startup.apply(grown.counts.older());
        Work newer = startup.apply(grown.counts.newer());
        List<Impact.Run> runs = Stream.concat(
                        grown.impact.atStart().stream(),
                        grown.impact.runs().stream().map(Impact.Run::subject))
                .distinct()
                .map(subject -> new Impact.Run(subject, 0, 0))
                .toList();
        return new Event.Surveyed(
                group,
                new Impact(
                        id, "its work at start-up has grown", true, runs, List.of(), List.of(), grown.change.ratio()),
                new Counted(id, older, newer, new WorkCriterion(settings).judge(older, newer, ""), 0)
                        .with(Effects.of(grown.change)));
    }
}
