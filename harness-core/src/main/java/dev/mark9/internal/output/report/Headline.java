package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.internal.judge.verdict.MemoryCriterion;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.Standing;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.result.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison in one line: its outcome, its counts and what was compared. */
final class Headline {
    private static final String NOT_SLOWER = "not slower";
    private static final List<String> ORDER = List.of(
            "slower",
            "more work",
            "failed",
            "inconclusive",
            "faster",
            "less work",
            NOT_SLOWER,
            "same work",
            "unchanged",
            "added",
            "removed");

    private Headline() {}

    static String of(RunData run) {
        return verdict(run) + worst(run) + sides(run.run()) + coverage(run);
    }

    /** The same for a terminal, whose last line is the verdict. */
    static List<String> lines(RunData run) {
        String threshold = run.isWorkOnly()
                ? ""
                : " · threshold "
                        + Units.percent(run.gateSettings()
                                .with(Options.TESTS, Boolean.toString(run.ofTests()))
                                .get(Options.THRESHOLD));
        return Stream.of(
                        (sides(run.run()) + threshold + coverage(run)).replaceFirst("^ · ", ""),
                        verdict(run) + worst(run))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** The largest slowdown, with the mark that parts it from the verdict; empty if no case is slower or likely to be. */
    static String worst(RunData run) {
        ToDoubleFunction<ComparisonData> ratio = each ->
                each.untimedWork().map(WorkChange::ratio).orElse(each.ratio().value());
        return run.comparisons().stream()
                .filter(each -> (each.standing() == Verdict.SLOWER
                                && (each.untimedWork().isEmpty() || run.isWorkOnly()))
                        || LikelyRegression.is(each))
                .max(Comparator.comparingDouble(ratio))
                .map(each -> " · worst " + Units.change(ratio.applyAsDouble(each)) + ", in "
                        + Labels.of(run.names().apply(each.benchmark()), each.params(), ""))
                .orElse("");
    }

    /** Whether the gate has passed, has failed, or could not judge. */
    static Page.Tone tone(RunData run) {
        int status = Outcome.of(run, run.gateSettings()).status();
        return status == Outcome.DONE
                ? Page.Tone.GOOD
                : status == Outcome.REGRESSION ? Page.Tone.BAD : Page.Tone.DOUBTFUL;
    }

    /** How much of the change the cases ran, with the mark that parts it from what comes before. */
    static String coverage(RunData run) {
        String coverage = String.join(" ", new ChangeReport(run).summary());
        return coverage.isEmpty() ? "" : " · " + coverage;
    }

    static String verdict(RunData run) {
        return run.ofTests() ? new TestReport(run, false).verdict() : outcome(run) + ": " + counts(run);
    }

    private static String outcome(RunData run) {
        Ruling ruling = new Ruling(run, run.gateSettings());
        int status = ruling.outcome().status();
        if (status == Outcome.DONE) {
            if (!ruling.cases(Standing.Accepted.class).isEmpty()) {
                return "Passed with an accepted slowdown";
            } else if (run.comparisons().isEmpty() || has(run, Verdict.SLOWER)) {
                return run.comparisons().isEmpty() ? "Nothing was judged" : "Passed";
            }
            return has(run, Verdict.INCONCLUSIVE)
                    ? "Passed, but not all is decided"
                    : run.isTimed() ? "No regression" : "No more work";
        }
        return status == Outcome.REGRESSION
                ? "Regression"
                : ruling.cases(Standing.LikelySlower.class).stream()
                        .findFirst()
                        .map(each -> "Likely regression, unconfirmed because " + each.because())
                        .orElse("Not everything could be judged");
    }

    private static boolean has(RunData run, Verdict verdict) {
        return run.comparisons().stream().anyMatch(each -> each.standing() == verdict);
    }

    private static String counts(RunData run) {
        Thresholds thresholds = new Thresholds(run.gateSettings());
        Map<String, Long> counts = Stream.concat(
                        run.comparisons().stream().map(each -> word(each, thresholds)),
                        run.unmatched().stream().map(each -> Parsers.spell(each.reason())))
                .sorted(Comparator.comparing((String word) -> ORDER.indexOf(word.split(" \\(", 2)[0]))
                        .thenComparing(word -> word))
                .collect(Collectors.groupingBy(word -> word, LinkedHashMap::new, Collectors.counting()));
        int leftOut = run.coverage().change().leftOut().stream()
                .mapToInt(Change.LeftOut::cases)
                .sum();
        if (leftOut > 0) {
            counts.put("left out", (long) leftOut);
        }
        return counts.isEmpty()
                ? "no cases"
                : counts.entrySet().stream()
                        .map(entry -> entry.getValue() + " " + entry.getKey())
                        .collect(Collectors.joining(", "));
    }

    /** A case's verdict as reports give it. */
    static String word(ComparisonData comparison, Thresholds thresholds) {
        if (comparison.isUnchanged()) {
            return "unchanged";
        }
        String word = comparison
                .untimedWork()
                .map(work -> Parsers.spell(work.verdict())
                        + (work.verdict() == AllocationChange.Verdict.INCONCLUSIVE ? "" : " work"))
                .orElse(comparison.standing() == Verdict.SAME ? NOT_SLOWER : Parsers.spell(comparison.verdict()));
        boolean slower = comparison.standing() == Verdict.SLOWER;
        List<String> remarks = Stream.of(
                        !slower
                                ? ""
                                : thresholds.isReportOnly(comparison.id())
                                        ? "report only"
                                        : thresholds.accepts(comparison) ? "accepted" : "",
                        !slower
                                        && new WorkCriterion(thresholds.settings())
                                                .regression(comparison)
                                                .isPresent()
                                ? "more work"
                                : "",
                        new MemoryCriterion(thresholds.settings())
                                        .regression(comparison)
                                        .isPresent()
                                ? "fails on memory"
                                : "",
                        comparison.untimedWork().isPresent()
                                        && comparison.effects().grownStartup().isPresent()
                                ? "more start-up"
                                : "",
                        comparison.effects().answersDiffer() ? Wording.DIFFERENT_ANSWER : "")
                .filter(remark -> !remark.isEmpty())
                .toList();
        return word + (remarks.isEmpty() ? "" : " (" + String.join(", ", remarks) + ")");
    }

    /** What follows the verdict, with the mark that parts it from that. */
    static String sides(RunInfo info) {
        if (!info.baseCommit().isEmpty() && !info.commit().isEmpty()) {
            return " · " + (info.baseBranch() + " " + Labels.commit(info.baseCommit())).strip() + " → "
                    + (info.branch() + " " + Labels.commit(info.commit())).strip()
                    + (info.uncommitted() ? " with uncommitted changes" : "");
        }
        List<String> operands = info.arguments().stream()
                .takeWhile(argument -> !argument.startsWith("--"))
                .map(path -> path.replaceFirst("(?s).*[/\\\\](?=.)", ""))
                .toList();
        return (operands.size() == 2 ? " · " + operands.get(0) + " → " + operands.get(1) : "")
                + (info.commit().isEmpty() ? "" : " · at " + Labels.commit(info.commit()));
    }
}
