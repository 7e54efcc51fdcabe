package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.SharedVariance;
import dev.mark9.internal.judge.diagnose.Diagnosis;
import dev.mark9.internal.judge.diagnose.Evidence;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.noise.TopClock;
import dev.mark9.internal.judge.verdict.ComparisonTable;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A run so far. It can give a result at any moment, from any thread. */
public final class RunState {

    private final RunPlan runPlan;
    private final Aim aim;
    private final Settings settings;
    private final List<GroupResults> groups;
    private final Map<Integer, StopReason> stopped = new HashMap<>();

    private final QuietForks quiet = new QuietForks();
    private final TopClock clock = new TopClock();
    private final TableBudget budget = new TableBudget();
    private final ComparisonTable table;

    public RunState(RunPlan runPlan) {
        this.runPlan = runPlan;
        aim = Aim.of(runPlan.run());
        settings = aim.settle(Settings.parse(runPlan.settings()));
        table = new ComparisonTable(settings, runPlan.comparisons());
        Shared shared = new Shared(aim, settings, table, budget, quiet, clock, new SharedVariance<>());
        Map<CaseId, Counted> counts = runPlan.counts().stream().collect(Collectors.toMap(Counted::id, each -> each));
        this.groups = runPlan.groups().stream()
                .map(cases ->
                        new GroupResults(cases, counts.get(cases.get(0).id().on("")), shared))
                .toList();
    }

    public RunPlan runPlan() {
        return runPlan;
    }

    public synchronized void add(Pass pass) {
        boolean quieter = false;
        for (Map.Entry<Integer, ForkData> fork : pass.forks().entrySet()) {
            clock.add(fork.getValue());
            quieter |= quiet.add(
                    runPlan.groups().get(pass.group()).get(fork.getKey()).environment(), fork.getValue());
        }
        int suspects = table.suspects();
        groups.get(pass.group()).add(pass);
        review(pass.group());
        for (int group = 0; group < groups.size(); group++) {
            GroupResults other = groups.get(group);
            // Cases that met what has turned out to be a busy level get their chance of quiet forks. And a change has
            // to stand at the smaller part of the chance of error that each of more suspects gets.
            if ((quieter && other.passes() > 0 && !(other.gate && isFinished(group)))
                    || (table.suspects() > suspects
                            && other.comparisons().stream().anyMatch(ComparisonData::isChange))) {
                review(group);
            } else if (!isFinished(group)) {
                stopIfDue(group);
            }
        }
    }

    private void review(int group) {
        stopped.remove(group);
        groups.get(group).look(false);
        stopIfDue(group);
    }

    private void stopIfDue(int group) {
        GroupResults results = groups.get(group);
        Optional<StopReason> reason = results.stopReason();
        if (reason.isPresent() && results.isUndecided()) {
            results.look(true);
            // The last look's narrower interval can show a likely regression, and that has more time than other cases.
            if (results.isLikelyRegression()) {
                reason = results.stopReason();
            }
        }
        reason.ifPresent(why -> stopped.put(group, why));
    }

    /** Judges every group on the passes that it has. One that has none stays unfinished, and the run incomplete. */
    public synchronized void close() {
        budget.close();
        pending().forEach(this::stopIfDue);
    }

    /**
     * The group that should have the next pass; empty if none needs one.
     *
     * @param busy those that are being measured
     */
    public synchronized Optional<Integer> next(Set<Integer> busy, Random random) {
        List<Integer> open = new ArrayList<>(budget.isClosed() ? List.of() : pending());
        open.removeAll(busy);
        Collections.shuffle(open, random);
        return open.stream().min(Comparator.comparing(groups::get, Scheduler.order()));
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

    /** What a group's next pass is likely to take. */
    public synchronized double passSeconds(int group) {
        return passes(group) > 0 ? groups.get(group).time.passSeconds() : usualPassSeconds();
    }

    /** The lower median, with a guess among the passes, so that one slow case does not stand for all that have had none. */
    private double usualPassSeconds() {
        double guess = aim.guessPassSeconds(settings);
        double[] known = groups.stream()
                .filter(group -> group.passes() > 0)
                .mapToDouble(group -> group.time.passSeconds())
                .toArray();
        return known.length == 0
                ? 0
                : DoubleStream.concat(Arrays.stream(known), DoubleStream.of(guess))
                        .sorted()
                        .toArray()[known.length / 2];
    }

    /** How much measuring is likely to be left. */
    public synchronized double secondsLeft() {
        return Scheduler.secondsLeft(pending().stream().map(groups::get).toList(), budget, usualPassSeconds());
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
                    aim.tolerance(settings),
                    groupResults.gate && groupResults.isCompared() && !groupResults.mayFail(),
                    groupResults.gate,
                    settings);
            List<WarningData> notes = new ArrayList<>(settings.isSmoke() ? List.of() : Diagnosis.of(evidence));
            runPlan.warnings().stream()
                    .filter(note -> member > 0 && !info.ignoredWarnings().contains(note.id()))
                    .forEach(notes::add);
            results.put(
                    member,
                    figures.withWork(groupResults.work(member))
                            .concluded(stopped.getOrDefault(group, StopReason.INTERRUPTED), notes));
        });
        return List.copyOf(results.values());
    }

    public synchronized RunData result() {
        Map<CaseId, CaseData> results = new LinkedHashMap<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>(runPlan.unmatched());
        Map<CaseId, String> reasons = runPlan.impacts().stream().collect(Collectors.toMap(Impact::id, Impact::reason));
        for (int group = 0; group < groups.size(); group++) {
            GroupResults groupResults = groups.get(group);
            CaseInfo info = runPlan.groups().get(group).get(0);
            Optional<Failure> unlinked = groupResults
                    .unlinked()
                    .filter(failure ->
                            runPlan.showsNewCode(failure, groups.stream().anyMatch(GroupResults::isCompared)));
            if (unlinked.isPresent()) {
                unmatched.add(Unmatched.unlinked(info.id(), unlinked.get()));
                continue;
            }
            // A baseline with many rivals is in several groups; its first stands for it, unless a later one failed.
            results(group).forEach(result -> results.merge(result.id(), result, (a, b) -> b.ok() ? a : b));
            groupResults
                    .comparisons()
                    .forEach(each -> comparisons.add(
                            each.explained(reasons.getOrDefault(info.id().on(""), ""), null)));
            if (groupResults.gate && !groupResults.failed().isEmpty()) {
                unmatched.add(new Unmatched(info.benchmark(), info.params(), Unmatched.Reason.FAILED));
            }
        }
        Thresholds thresholds = new Thresholds(settings);
        runPlan.impacts().stream()
                .filter(Impact::isNone)
                .forEach(each -> comparisons.add(ComparisonData.ofUnchanged(each.id(), thresholds.of(each.id()))));
        return new RunData(
                RunData.FORMAT_VERSION,
                runPlan.run(),
                pending().isEmpty(),
                runPlan.environments().get(0),
                runPlan.environments(),
                settings.describe(aim.command),
                List.copyOf(results.values()),
                comparisons,
                unmatched,
                runPlan.differences(),
                runPlan.coverage(),
                List.of());
    }
}
