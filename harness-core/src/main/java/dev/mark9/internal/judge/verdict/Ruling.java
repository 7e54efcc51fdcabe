package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.plan.Differences;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a result comes to: the standing of each case, the outcome of each subject, and from those the exit status. */
public final class Ruling {
    /** One changed line can fail hundreds of tests. */
    private static final int MAX_TESTS = 5;

    private final RunData run;
    private final Settings settings;
    private final Map<CaseId, Standing> standings;
    private final List<SubjectOutcome> outcomes;
    private final Map<CaseId, Impact> workloads;

    public Ruling(RunData run, Settings settings) {
        this.run = run;
        this.settings = settings;
        standings = Standings.of(run, settings);
        outcomes = SubjectOutcome.of(run.coverage().change(), standings);
        workloads = run.coverage().change().byCase();
    }

    /** Those of the change's subjects, in their order. */
    public List<SubjectOutcome> outcomes() {
        return outcomes;
    }

    /** The standings of one kind. */
    public <T extends Standing> List<T> cases(Class<T> kind) {
        return standings.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** A failure outranks a regression, because it leaves part of the verdict unknown. What only lacked time or evidence does not. */
    public Outcome outcome() {
        List<String> failures = Stream.concat(failedCases(), faults().stream()).toList();
        List<String> regressions = regressions();
        if (!failures.isEmpty() || !regressions.isEmpty()) {
            return new Outcome(
                    failures.isEmpty() ? Outcome.REGRESSION : Outcome.FAILED,
                    Stream.concat(failures.stream(), regressions.stream()).toList());
        }
        List<String> doubts = doubts();
        return doubts.isEmpty() ? Outcome.OK : new Outcome(Outcome.FAILED, doubts);
    }

    /** The subjects that have ended in one way. */
    public List<Subject> subjects(Class<? extends SubjectOutcome> kind) {
        return IntStream.range(0, outcomes.size())
                .filter(subject -> kind.isInstance(outcomes.get(subject)))
                .mapToObj(run.coverage().change().subjects()::get)
                .toList();
    }

    /** Whether a case's lack of a verdict leaves something unjudged. One that runs no known subject answers for itself. */
    private boolean isMissed(CaseId id) {
        Impact impact = workloads.get(id);
        return impact == null
                || impact.subjects().anyMatch(subject -> outcomes.get(subject) instanceof SubjectOutcome.Unjudged);
    }

    private Stream<String> failedCases() {
        return standings.entrySet().stream()
                .flatMap(each -> each.getValue() instanceof Standing.Failed failed
                                && (failed.byChange() || isMissed(each.getKey()))
                        ? failed.reasons().stream()
                        : Stream.empty());
    }

    /** What fails the command, but for cases that have failed or are slower. */
    public List<String> faults() {
        Set<String> fatal = settings.all(Options.FAIL_ON).stream()
                .flatMap(List::stream)
                .map(WarningId::id)
                .collect(Collectors.toSet());
        Thresholds thresholds = new Thresholds(settings);
        List<String> faults = new ArrayList<>();
        run.results().stream()
                .filter(result -> !thresholds.isReportOnly(result.id()))
                .forEach(result -> result.warnings().stream()
                        .filter(note -> fatal.contains(note.id()))
                        .forEach(note ->
                                faults.add(result.label() + " raised " + note.id() + ", which --fail-on makes fatal")));
        if (!run.complete()) {
            faults.add("the run ended early, and lacks some of its cases");
        }
        // Another shard may have measured what this one did not, so only a whole comparison fails by that.
        if (run.run().shard().count() == 1) {
            if (run.coverage().baseHasBenchmarks()
                    && run.comparisons().isEmpty()
                    && run.results().isEmpty()) {
                faults.add(
                        "no case could be judged, although the base has " + (run.ofTests() ? "tests" : "benchmarks"));
            } else if (settings.get(Options.FAIL_ON_UNMEASURED) && !notRun().isEmpty()) {
                faults.add("no " + (run.ofTests() ? "test" : "benchmark") + " runs " + Differences.some(notRun())
                        + ", which --fail-on-unmeasured makes a failure");
            }
        }
        return faults;
    }

    private List<String> notRun() {
        return Stream.of(
                        run.coverage().unusedModules().stream(),
                        run.coverage().notRun().stream(),
                        subjects(SubjectOutcome.RunByNothing.class).stream()
                                .filter(each -> each.needsWorkload() && !each.isMethod())
                                .map(Subject::name))
                .flatMap(names -> names)
                .toList();
    }

    private List<String> regressions() {
        List<String> reasons = cases(Standing.Slower.class).stream()
                .flatMap(each -> each.reasons().stream())
                .toList();
        return run.ofTests() && reasons.size() > MAX_TESTS
                ? Stream.concat(
                                reasons.stream().limit(MAX_TESTS),
                                Stream.of("and " + (reasons.size() - MAX_TESTS) + " more tests"))
                        .toList()
                : reasons;
    }

    /** What has neither been cleared nor found slower. */
    public List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        standings.forEach((id, standing) -> {
            if (standing instanceof Standing.LikelySlower likely) {
                doubts.add(likely.reason());
            } else if (standing instanceof Standing.Open open
                    && (open.cutShort() || workloads.containsKey(id))
                    && isMissed(id)) {
                doubts.add(open.reason());
            }
        });
        Map<String, Set<String>> unjudged = new LinkedHashMap<>();
        for (int subject = 0; subject < outcomes.size(); subject++) {
            if (outcomes.get(subject) instanceof SubjectOutcome.Unjudged outcome) {
                unjudged.computeIfAbsent(outcome.why(), why -> new LinkedHashSet<>())
                        .add(run.coverage().change().subjects().get(subject).name());
            }
        }
        unjudged.forEach((why, names) -> doubts.add(Differences.some(List.copyOf(names))
                + (names.size() == 1 ? " is" : " are each") + " unjudged, because " + why));
        return doubts;
    }

    /** Why a case fails the gate as a regression; none if it does not. */
    public List<String> regressionsOf(CaseId id) {
        return standings.get(id.on("")) instanceof Standing.Slower slower ? slower.reasons() : List.of();
    }
}
