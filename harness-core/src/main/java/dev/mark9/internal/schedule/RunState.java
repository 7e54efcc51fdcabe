package dev.mark9.internal.schedule;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.StopReason;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.data.WarningData;
import dev.mark9.internal.diagnose.Diagnosis;
import dev.mark9.internal.diagnose.Evidence;
import dev.mark9.internal.noise.QuietForks;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.verdict.PairedComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A run so far. It can give a result at any moment, from any thread. */
public final class RunState {
    private static final double PRESET_SLACK = 2.5;

    private final RunPlan runPlan;
    private final Settings settings;
    private final List<GroupResults> groups;
    private final Map<Integer, StopReason> stopped = new HashMap<>();
    private final QuietForks quiet = new QuietForks();

    public RunState(RunPlan runPlan) {
        this.runPlan = runPlan;
        Settings given = Settings.parse(runPlan.settings());
        this.settings = runPlan.run().isComparison() ? given.inCompare() : given;

        PairedComparison pairing = new PairedComparison(settings, Math.max(1, runPlan.comparisons()));
        this.groups = runPlan.groups().stream()
                .map(cases -> new GroupResults(cases, pairing, runPlan.run().isComparison(), quiet))
                .toList();
    }

    public RunPlan runPlan() {
        return runPlan;
    }

    public synchronized void add(Pass pass) {
        pass.forks().forEach((member, fork) -> {
            int environment = runPlan.groups().get(pass.group()).get(member).environment();
            if (quiet.add(environment, fork)) {
                // Cases that finished at what has turned out to be a busy level get their chance of quiet forks.
                List.copyOf(stopped.keySet()).forEach(this::review);
            }
        });
        groups.get(pass.group()).add(pass);
        review(pass.group());
    }

    private void review(int group) {
        stopped.compute(group, (key, earlier) -> groups.get(group).stopReason().orElse(null));
    }

    /** The groups that need another pass. */
    public synchronized List<Integer> pending() {
        return IntStream.range(0, groups.size())
                .filter(group -> !isFinished(group))
                .boxed()
                .toList();
    }

    public synchronized boolean isFinished(int group) {
        return stopped.containsKey(group);
    }

    /** The cases of a group that have not failed. */
    public synchronized List<Integer> running(int group) {
        return groups.get(group).running();
    }

    public synchronized int passes(int group) {
        return groups.get(group).passes();
    }

    /** What a group will take at most, if its forks keep to the budget. */
    public synchronized double secondsLeft(int group) {
        GroupResults groupResults = groups.get(group);
        int fixed = groupResults.fixedForks();
        if (isFinished(group)) {
            return 0;
        } else if (fixed > 0) {
            return (fixed - groupResults.passes())
                    * (groupResults.passes() == 0 ? 1 : groupResults.seconds() / groupResults.passes());
        }
        return Math.max(1, groupResults.budgetSeconds() - groupResults.seconds());
    }

    /** The results of one group's cases, with their warnings. */
    public synchronized List<CaseData> results(int group) {
        GroupResults groupResults = groups.get(group);
        Map<Integer, CaseData> results = groupResults.failed();
        groupResults.figures().forEach((member, figures) -> {
            CaseInfo info = runPlan.groups().get(group).get(member);
            Evidence evidence = new Evidence(
                    info,
                    figures,
                    runPlan.environments().get(info.environment()),
                    quiet.level(info.environment()),
                    settings.alpha(),
                    settings.get(Options.PRECISION),
                    tolerance());
            List<WarningData> notes = new ArrayList<>(settings.isSmoke() ? List.of() : Diagnosis.of(evidence));
            runPlan.warnings().stream()
                    .filter(note -> member > 0 && !info.ignoredWarnings().contains(note.id()))
                    .forEach(notes::add);
            results.put(member, figures.concluded(stopped.getOrDefault(group, StopReason.INTERRUPTED), notes));
        });
        return List.copyOf(results.values());
    }

    /** A precision that the user gave is a demand, and a preset's only an aim. A comparison aims at a verdict instead. */
    private double tolerance() {
        return runPlan.run().isComparison()
                ? Double.POSITIVE_INFINITY
                : settings.get(Options.PRECISION) * (settings.has(Options.PRECISION) ? 1 : PRESET_SLACK);
    }

    public synchronized RunData result() {
        Map<CaseId, CaseData> results = new LinkedHashMap<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>(runPlan.unmatched());
        for (int group = 0; group < groups.size(); group++) {
            GroupResults groupResults = groups.get(group);
            CaseInfo info = runPlan.groups().get(group).get(0);
            Optional<Failure> unlinked = groupResults.unlinked().filter(this::showsNewCode);
            if (unlinked.isPresent()) {
                unmatched.add(new Unmatched(
                        info.benchmark(),
                        info.params(),
                        Unmatched.Reason.ADDED,
                        "on the old side " + unlinked.get().cause().replaceFirst("; add its library.*", "")));
                continue;
            }
            // A baseline with many rivals is in several groups; its first stands for it, unless a later one failed.
            results(group).forEach(result -> results.merge(result.id(), result, (a, b) -> b.ok() ? a : b));
            comparisons.addAll(groupResults.comparisons(groupResults.figures()));
            if (runPlan.run().isComparison() && !groupResults.failed().isEmpty()) {
                unmatched.add(new Unmatched(info.benchmark(), info.params(), Unmatched.Reason.FAILED));
            }
        }
        return new RunData(
                RunData.FORMAT_VERSION,
                runPlan.run(),
                pending().isEmpty(),
                runPlan.environments().get(0),
                runPlan.environments(),
                settings.describe(runPlan.run().isComparison() ? Command.COMPARE : Command.RUN),
                List.copyOf(results.values()),
                comparisons,
                unmatched,
                runPlan.differences());
    }

    /** If no case at all can find its classes, a library is missing from the old side, and a gate must not pass. */
    private boolean showsNewCode(Failure unlinked) {
        return !unlinked.toString().contains(NoClassDefFoundError.class.getName())
                || runPlan.comparisons() > groups.size()
                || groups.stream().anyMatch(GroupResults::isCompared);
    }
}
