package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.plan.Differences;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a command ended, and why.
 *
 * @param status the exit status
 */
public record Outcome(int status, List<String> reasons) {
    public static final int DONE = 0;
    public static final int REGRESSION = 1;
    public static final int BAD_INPUT = 2;
    public static final int FAILED = 3;

    public static final Outcome OK = new Outcome(DONE, List.of());

    /** One changed line can fail hundreds of tests. */
    private static final int MAX_TESTS = 5;

    /** A failure outranks a regression, because it leaves part of the verdict unknown. */
    public static Outcome of(RunData run, Settings settings) {
        Set<String> fatal = settings.all(Options.FAIL_ON).stream()
                .flatMap(List::stream)
                .map(WarningId::id)
                .collect(Collectors.toSet());
        List<String> failures = new ArrayList<>();
        Set<String> causes = new HashSet<>();
        Thresholds thresholds = new Thresholds(settings);
        for (CaseData result : run.results()) {
            if (thresholds.isReportOnly(result.id())) {
                continue;
            }
            Failure failure = result.failure();
            if (failure != null) {
                failures.add(result.label() + " failed: "
                        + (causes.add(failure.cause()) ? failure.cause() : "the same cause as above"));
            }
            if (run.run().isComparison()
                    && result.variant().equals("new")
                    && result.stopReason() == StopReason.TIME_LIMIT
                    && result.forks().size()
                            < Launches.of(
                                            result.mode(),
                                            result.forks(),
                                            run.environmentOf(result).inProcess())
                                    .leastPairs
                    && run.comparisons().stream()
                            .noneMatch(each -> each.id().equals(result.id())
                                    && each.details().notSlower())) {
                failures.add(result.label() + " had too few forks for a verdict when --time-limit was reached");
            }
            result.warnings().stream()
                    .filter(note -> fatal.contains(note.id()))
                    .forEach(note ->
                            failures.add(result.label() + " raised " + note.id() + ", which --fail-on makes fatal"));
        }
        if (!run.complete()) {
            failures.add("the run ended early, and lacks some of its cases");
        }
        failures.addAll(unmeasured(run, settings));
        List<String> regressions = run.run().isComparison() ? regressions(run, settings) : List.of();
        if (failures.isEmpty() && regressions.isEmpty()) {
            List<String> likely = Stream.concat(
                            likelyRegressions(run, settings).stream()
                                    .map(each -> each.label() + " is likely slower, "
                                            + Units.change(each.ratio().value())
                                            + (new WorkCriterion(settings).suspects(each) ? " with more work" : "")
                                            + ", but "
                                            + whyUnconfirmed(run, each)),
                            run.comparisons().stream()
                                    .filter(each -> !thresholds.isReportOnly(each.id()) && !run.ofTests())
                                    .flatMap(each -> new WorkCriterion(settings)
                                            .unjudged(each).map(why -> each.label() + " " + why).stream()))
                    .toList();
            return likely.isEmpty() ? OK : new Outcome(FAILED, likely);
        }
        return new Outcome(
                failures.isEmpty() ? REGRESSION : FAILED,
                Stream.concat(failures.stream(), regressions.stream()).toList());
    }

    /** Another shard may have measured what this one did not, so only a whole comparison fails by that. */
    private static List<String> unmeasured(RunData run, Settings settings) {
        Coverage coverage = run.coverage();
        List<String> missed = Stream.concat(coverage.unusedModules().stream(), coverage.notRun().stream())
                .toList();
        if (run.run().shard().count() > 1) {
            return List.of();
        } else if (coverage.baseHasBenchmarks()
                && run.comparisons().isEmpty()
                && run.results().isEmpty()) {
            return List.of(
                    "no case could be judged, although the base has " + (run.ofTests() ? "tests" : "benchmarks"));
        }
        return settings.get(Options.FAIL_ON_UNMEASURED) && !missed.isEmpty()
                ? List.of("no " + (run.ofTests() ? "test" : "benchmark") + " runs " + Differences.some(missed)
                        + ", which --fail-on-unmeasured makes a failure")
                : List.of();
    }

    /** The cases that must not pass, although they have no verdict. */
    public static List<ComparisonData> likelyRegressions(RunData run, Settings settings) {
        Thresholds thresholds = new Thresholds(settings);
        return run.comparisons().stream()
                // Most of a test's time may not be the project's, so its work says little about what timing will find.
                .filter(each -> run.run().isComparison()
                        && (run.ofTests() ? each.counted(null, "") : each).isLikelyRegression())
                .filter(each -> !each.reason().equals(Judgement.SMOKE) && !thresholds.isReportOnly(each.id()))
                .toList();
    }

    /** What kept a likely regression from its verdict, as a clause. */
    public static String whyUnconfirmed(RunData run, ComparisonData comparison) {
        Map<String, String> params = new HashMap<>(comparison.params());
        params.remove(ModeData.MEMBER_PARAM);
        CaseId id = new CaseId(comparison.benchmark(), params, comparison.variant());
        return comparison.pairs() == 0
                ? comparison.reason()
                : run.results().stream()
                        .filter(result -> result.id().equals(id))
                        .flatMap(result -> Stream.ofNullable(result.stopReason()))
                        .findFirst()
                        .orElse(StopReason.INTERRUPTED)
                        .explanation;
    }

    private static List<String> regressions(RunData run, Settings settings) {
        List<String> reasons = new ArrayList<>();
        Thresholds thresholds = new Thresholds(settings);
        for (ComparisonData comparison : run.comparisons()) {
            if (thresholds.isReportOnly(comparison.id())) {
                continue;
            }
            for (Criterion criterion : Criterion.all(settings)) {
                criterion
                        .regression(comparison)
                        .or(() -> criterion
                                .doubt(comparison)
                                .filter(doubt -> settings.get(Options.FAIL_ON_INCONCLUSIVE))
                                .map(doubt -> doubt + ", which --fail-on-inconclusive counts as a regression"))
                        .ifPresent(reason -> reasons.add(comparison.label() + " " + reason));
            }
        }
        return run.ofTests() && reasons.size() > MAX_TESTS
                ? Stream.concat(
                                reasons.stream().limit(MAX_TESTS),
                                Stream.of("and " + (reasons.size() - MAX_TESTS) + " more tests"))
                        .toList()
                : reasons;
    }
}
