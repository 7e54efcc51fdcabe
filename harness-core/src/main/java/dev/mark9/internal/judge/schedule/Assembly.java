package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.growth.SizeLaws;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the result of a run out of its state, whether its cases were timed, only counted, or left out. */
final class Assembly {
    private final RunState state;
    private final RunPlan plan;
    private final Settings settings;

    /** Whether counts alone make a row, as those of {@code count}, of {@code --work-only} and of most tests do. */
    private final boolean showsCounts;

    private final Map<CaseId, CaseData> results = new LinkedHashMap<>();
    private final List<ComparisonData> comparisons = new ArrayList<>();
    private final List<Unmatched> unmatched;
    private final List<Impact> workloads = new ArrayList<>();
    private final Map<String, List<Integer>> leftOut = new LinkedHashMap<>();

    Assembly(RunState state) {
        this.state = state;
        plan = state.runPlan();
        settings = state.settings();
        showsCounts = settings.get(Options.WORK_ONLY) || settings.get(Options.TESTS);
        unmatched = new ArrayList<>(plan.unmatched());
    }

    /** The result, which is complete only if no more was going to be counted or admitted. */
    RunData result(boolean ended) {
        List<Integer> groups = IntStream.range(0, plan.groups().size()).boxed().toList();
        boolean anyCompared = groups.stream()
                .anyMatch(group ->
                        state.isAdmitted(group) ? !state.comparisons(group).isEmpty() : state.isCounted(group));
        for (int group : groups) {
            Optional<Failure> lack = unlinked(group).filter(failure -> plan.showsNewCode(failure, anyCompared));
            if (lack.isPresent()) {
                unmatched.add(Unmatched.unlinked(info(group).id(), lack.get()));
            } else {
                add(group);
            }
        }
        plan.impacts().stream().filter(Impact::isNone).forEach(each -> addUnchanged(each.id()));
        Map<String, Object> described = new LinkedHashMap<>(settings.describe(
                plan.run().isComparison()
                        ? Command.COMPARE
                        : settings.get(Options.WORK_ONLY) ? Command.COUNT : Command.RUN));
        if (settings.get(Options.WORK_ONLY)) {
            described.put(Options.WORK_ONLY.camelName(), true);
        }
        RunData run = new RunData(
                RunData.FORMAT_VERSION,
                plan.run(),
                ended
                        && state.pending().stream().allMatch(this::isLeftOut)
                        && (Triage.chooses(plan) || leftOut.isEmpty()),
                plan.environments().get(0),
                plan.environments(),
                described,
                List.copyOf(results.values()),
                comparisons,
                unmatched,
                plan.differences(),
                plan.coverage().with(new Change(plan.coverage().change().subjects(), workloads, leftOut())),
                List.of());
        return plan.run().isComparison() ? run.withFindings(SizeLaws.of(run)) : run;
    }

    private CaseInfo info(int group) {
        return plan.groups().get(group).get(0);
    }

    private Optional<Failure> unlinked(int group) {
        return state.isAdmitted(group)
                ? state.unlinked(group)
                : state.counts(group)
                        .map(Counted::failed)
                        .filter(Counted.Failed::unlinked)
                        .map(Counted.Failed::failure);
    }

    /** Whether the time limit came before a group's first pass, in a run that need not time all. */
    private boolean isLeftOut(int group) {
        return Triage.chooses(plan) && state.isClosed() && state.results(group).isEmpty();
    }

    private void add(int group) {
        Optional<Impact> impact = state.impact(group);
        Optional<Counted> counted = state.counts(group);
        if (state.isAdmitted(group) && !isLeftOut(group)) {
            addTimed(group, impact.map(Impact::reason).orElse(""));
        } else if (showsCounts && counted.isPresent()) {
            addCounted(plan.groups().get(group), counted.get());
        } else if (impact.filter(Impact::isNone).isPresent()) {
            addUnchanged(info(group).id().on(""));
        } else {
            leftOut.computeIfAbsent(info(group).benchmark(), name -> new ArrayList<>())
                    .add(group);
        }
        impact.or(() -> Optional.ofNullable(plan.reach())
                        .filter(any -> state.isAdmitted(group))
                        .map(reach -> reach.get(info(group).benchmark()))
                        .map(reach -> Impact.uncounted(info(group).id().on(""), "it was not counted", reach.all())))
                .filter(each -> each.subjects().findAny().isPresent())
                .ifPresent(workloads::add);
    }

    private void addTimed(int group, String because) {
        List<CaseData> own = state.results(group);
        // A baseline with many rivals is in several groups; its first stands for it, unless a later one failed.
        own.forEach(result -> results.merge(result.id(), result, (first, later) -> later.ok() ? first : later));
        state.comparisons(group).forEach(each -> comparisons.add(each.explained(because, null)));
        if (!own.stream().allMatch(CaseData::ok)) {
            addFailed(info(group));
        }
    }

    private void addCounted(List<CaseInfo> cases, Counted counted) {
        Counted.Failed failed = counted.failed();
        if (failed != null) {
            CaseInfo info = cases.get(failed.side());
            results.put(info.id(), CaseData.failed(info, failed.failure(), counted.seconds(), List.of()));
            addFailed(info);
        } else if (counted.older() == null) {
            unmatched.add(new Unmatched(
                    counted.id().benchmark(), counted.id().params(), Unmatched.Reason.FAILED, counted.whyNot()));
        } else {
            for (int side = 0; side < cases.size(); side++) {
                CaseData result = CaseData.counted(
                        cases.get(side),
                        Objects.requireNonNull(side == 0 ? counted.older() : counted.newer()),
                        counted.seconds() / cases.size());
                results.put(result.id(), side == 0 ? result : result.warned(plan.warnings()));
            }
            Stream.ofNullable(counted.change())
                    .forEach(change -> comparisons.add(ComparisonData.ofUntimed(counted.id(), change)
                            .counted(change, counted.whyNot())
                            .withEffects(counted.effects())));
        }
    }

    private void addFailed(CaseInfo info) {
        if (plan.run().isComparison()) {
            unmatched.add(new Unmatched(info.benchmark(), info.params(), Unmatched.Reason.FAILED));
        }
    }

    private void addUnchanged(CaseId id) {
        comparisons.add(ComparisonData.ofUnchanged(id, new Thresholds(settings).of(id)));
    }

    private List<Change.LeftOut> leftOut() {
        Map<String, Cover> covers = leftOut.isEmpty() ? Map.of() : Cover.of(state);
        return leftOut.entrySet().stream()
                .map(each -> new Change.LeftOut(
                        each.getKey(),
                        each.getValue().size(),
                        (int) each.getValue().stream().filter(state::isCounted).count(),
                        Stream.ofNullable(covers.get(each.getKey()))
                                .flatMap(cover -> cover.unsought().stream())
                                .toList()))
                .toList();
    }
}
