package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the {@link Standing} of each case of a result. */
final class Standings {
    /** A case with several comparisons, as a group of threads has, stands as the last of these does. */
    private static final List<Class<?>> WORSE = List.of(
            Standing.Cleared.class,
            Standing.Accepted.class,
            Standing.PassedOver.class,
            Standing.Open.class,
            Standing.LikelySlower.class,
            Standing.Slower.class,
            Standing.Failed.class);

    private final RunData run;
    private final Settings settings;
    private final Thresholds thresholds;
    private final Map<CaseId, CaseData> results;
    private final Map<CaseId, Impact> workloads;
    private final Map<CaseId, Standing> all = new LinkedHashMap<>();

    private Standings(RunData run, Settings settings) {
        this.run = run;
        this.settings = settings;
        thresholds = new Thresholds(settings);
        results = run.results().stream().collect(Collectors.toMap(CaseData::id, each -> each, (first, again) -> first));
        workloads = run.coverage().change().byCase();
    }

    /** By the cases' ids, on no side. One that was not measured has none. */
    static Map<CaseId, Standing> of(RunData run, Settings settings) {
        Standings standings = new Standings(run, settings);
        standings.addFailures();
        if (run.run().isComparison()) {
            run.comparisons().forEach(each -> standings.add(caseOf(each).on(""), standings.judge(each)));
            standings.workloads.forEach((id, impact) -> {
                if (!impact.counted() && isClearedByScreening(impact)) {
                    standings.all.putIfAbsent(id, new Standing.Cleared());
                }
            });
            run.grown().stream().filter(any -> run.ofTests()).forEach(standings::addGrown);
        }
        return standings.all;
    }

    private static CaseId caseOf(ComparisonData comparison) {
        Map<String, String> params = new HashMap<>(comparison.params());
        params.remove(ModeData.MEMBER_PARAM);
        return new CaseId(comparison.benchmark(), params, comparison.variant());
    }

    private void add(CaseId id, Standing standing) {
        all.merge(id, standing, (first, next) -> {
            if (first instanceof Standing.Slower some && next instanceof Standing.Slower more) {
                return new Standing.Slower(joined(some.reasons(), more.reasons()));
            } else if (first instanceof Standing.Failed some && next instanceof Standing.Failed more) {
                return new Standing.Failed(joined(some.reasons(), more.reasons()), some.byChange() || more.byChange());
            }
            return WORSE.indexOf(next.getClass()) > WORSE.indexOf(first.getClass()) ? next : first;
        });
    }

    private static List<String> joined(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    /** A worse law is a slowdown without bound, so only one of any size that has been accepted covers it. A benchmark's is judged by its cases. */
    private void addGrown(Finding finding) {
        CaseId id = new CaseId(finding.benchmark(), Map.of(), "");
        GrowthData growth = Objects.requireNonNull(finding.growth());
        String reason = growth.input() + " " + growth.claim();
        all.compute(id, (key, earlier) -> earlier instanceof Standing.PassedOver ? null : earlier);
        add(id, thresholds.acceptsAny(id) ? new Standing.Accepted(reason) : new Standing.Slower(List.of(reason)));
    }

    private void addFailures() {
        Set<String> causes = new HashSet<>();
        for (CaseData result : run.results()) {
            Failure failure = result.failure();
            if (failure != null) {
                add(
                        result.key(),
                        thresholds.isReportOnly(result.id())
                                ? new Standing.Cleared()
                                : new Standing.Failed(
                                        List.of(result.label() + " failed: "
                                                + (causes.add(failure.cause())
                                                        ? failure.cause()
                                                        : "the same cause as above")),
                                        isByChange(result, failure)));
            }
        }
    }

    /** A case that has worked on the new side before it threw there is only flaky. */
    private boolean isByChange(CaseData result, Failure failure) {
        CaseData older = results.get(result.id().on("old"));
        return failure.kind() == Failure.Kind.ABANDONED
                || (result.variant().equals("new")
                        && (older == null || older.ok())
                        && (failure.isTimeout() || result.forks().isEmpty()));
    }

    private Standing judge(ComparisonData comparison) {
        if (thresholds.isReportOnly(comparison.id()) || comparison.isUnchanged()) {
            return run.ofTests() && comparison.untimedWork().isPresent()
                    ? untimedTest(comparison)
                    : new Standing.Cleared();
        }
        List<String> regressions = Criterion.all(settings).stream()
                .flatMap(criterion -> criterion
                        .regression(comparison)
                        .or(() -> criterion
                                .doubt(comparison)
                                .filter(doubt -> settings.get(Options.FAIL_ON_INCONCLUSIVE))
                                .map(doubt -> doubt + ", which --fail-on-inconclusive counts as a regression"))
                        .stream())
                .map(reason -> comparison.label() + " " + reason)
                .toList();
        Optional<String> sign = sign(comparison).map(reason -> comparison.label() + " " + reason);
        if (regressions.isEmpty() && sign.isEmpty()) {
            if (run.ofTests() && comparison.untimedWork().isPresent()) {
                return untimedTest(comparison);
            }
            return comparison.untimedWork().isPresent() || run.smoke() || comparison.hasBound()
                    ? new Standing.Cleared()
                    : new Standing.Open(
                            comparison.label()
                                    + (isCutShort(comparison)
                                            ? " had too few forks for a verdict when --time-limit was reached"
                                            : " has no verdict and no bound"),
                            isCutShort(comparison));
        }
        if (thresholds.accepts(comparison)) {
            return new Standing.Accepted(
                    regressions.stream().findFirst().or(() -> sign).orElseThrow());
        }
        return regressions.isEmpty()
                ? new Standing.LikelySlower(sign.orElseThrow(), whyUnconfirmed(comparison))
                : new Standing.Slower(regressions);
    }

    /** Counts clear a test only if no more was asked for. Otherwise its screening must have shown no sign of a slowdown. */
    private Standing untimedTest(ComparisonData comparison) {
        Impact impact = workloads.get(comparison.id().on(""));
        boolean cleared = run.isWorkOnly()
                ? comparison.untimedWork().orElseThrow().interval().high() < ComparisonData.NO_BOUND
                : impact != null && isClearedByScreening(impact);
        return cleared ? new Standing.Cleared() : new Standing.PassedOver();
    }

    /** Why a case must not pass although it has no verdict, in words that follow its name; empty if it may. */
    private Optional<String> sign(ComparisonData comparison) {
        WorkCriterion work = new WorkCriterion(settings);
        // A test was chosen for its counts, so they are no further sign.
        if (!run.smoke() && LikelyRegression.is(run.ofTests() ? comparison.counted(null, "") : comparison)) {
            return Optional.of("is likely slower, "
                    + Units.change(comparison.ratio().value()) + (work.seesMore(comparison) ? " with more work" : "")
                    + ", but " + whyUnconfirmed(comparison));
        }
        // A test whose counts vary, as with random input, is never blamed by them.
        return run.ofTests() && comparison.details().notCounted().isEmpty()
                ? Optional.empty()
                : Criterion.all(settings).stream()
                        .flatMap(criterion -> criterion.unjudged(comparison).stream())
                        .findFirst();
    }

    private String whyUnconfirmed(ComparisonData comparison) {
        return comparison.pairs() > 0
                ? stopReason(comparison).explanation
                : comparison
                        .untimedWork()
                        .map(WorkChange::reason)
                        .or(() -> Optional.of(comparison.reason()))
                        .filter(reason -> !reason.isEmpty())
                        .orElse("the interval is too wide");
    }

    private StopReason stopReason(ComparisonData comparison) {
        return Optional.ofNullable(results.get(caseOf(comparison)))
                .map(CaseData::stopReason)
                .orElse(StopReason.INTERRUPTED);
    }

    private boolean isCutShort(ComparisonData comparison) {
        return stopReason(comparison) == StopReason.TIME_LIMIT;
    }

    private static boolean isClearedByScreening(Impact impact) {
        return impact.screened() != null && impact.growth() <= Impact.MORE_GROWTH;
    }
}
