package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.Project;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.commands.app.Resumption;
import dev.mark9.internal.commands.app.Survey;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.define.plan.SourcePair;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The work tree's benchmarks on the build of any commit. */
final class CommitBenchmarks implements CommitCases {
    private final Project project;
    private final Settings settings;

    private final Console quiet;
    private final Map<String, List<Planner.Source>> builds = new HashMap<>();
    private final Map<Calibrations.Key, Calibration> calibrated = new HashMap<>();

    CommitBenchmarks(Project project, Settings settings, Console console) {
        this.project = project;
        this.settings = settings;

        quiet = console.quiet();
    }

    @Override
    public String checksum() {
        return Resumption.classes(new Planner(settings).compare(SourcePair.of(project.sources(), project.sources())));
    }

    @Override
    public void build(String commit) {
        sources(commit);
    }

    private List<Planner.Source> sources(String commit) {
        return builds.computeIfAbsent(commit, project::sources);
    }

    private Plan plan(List<Planner.Source> older, List<Planner.Source> newer) {
        return new Planner(project.withChoiceOfBuild(settings)).compare(SourcePair.of(older, newer));
    }

    @Override
    public String fault(String commit, CaseId subject) {
        Plan plan;
        try {
            plan = plan(sources(commit), project.sources()).only(subject);
        } catch (BadInput e) {
            return "the benchmark does not fit it";
        }
        Plan alone = Plan.of(plan.groups().stream()
                .map(group -> new ComparisonGroup(group.cases().subList(0, 1)))
                .toList());
        Settings once = settings.without(Options.WORK_ONLY)
                .without(Options.WORK_THRESHOLD)
                .with(Options.PRESET, "smoke")
                .without(Options.FORKS);
        boolean runs = !plan.groups().isEmpty()
                && new Pipeline(once, quiet, calibrated)
                        .run(alone, RunInfo.bare("run", 0, commit)).results().stream()
                                .allMatch(result -> result.ok() || CommitCases.timedOut(result));
        return runs ? "" : "the benchmark does not run on it";
    }

    @Override
    public boolean isUnchanged(String older, String newer, CaseId subject) {
        return Survey.isUnchanged(
                plan(sources(older), sources(newer)).only(subject),
                RunInfo.bare("compare", 0, newer).between(older, newer, false),
                project.dataOf(older, newer),
                settings,
                quiet);
    }

    @Override
    public RunData compare(String older, String newer, Optional<CaseId> subject, Settings own, RunInfo info) {
        Plan plan = plan(sources(older), sources(newer));
        return new Pipeline(own, quiet, calibrated)
                .withoutColdStarts()
                .run(subject.map(plan::only).orElse(plan), info, project.dataOf(older, newer), key -> 0);
    }
}
