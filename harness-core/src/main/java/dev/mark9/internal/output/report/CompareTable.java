package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison of an old side with a new one. */
final class CompareTable {
    /** The change in allocation that is worth showing, for older files that have no verdict on it. */
    private static final double NOTABLE_ALLOCATION = 0.01;

    /** With more unchanged cases than this, a terminal only counts them. */
    private static final int LISTED_UNCHANGED = 10;

    private static final String WORK = "work";

    private final RunData run;
    private final Footnotes footnotes;
    private final UnaryOperator<String> names;
    private final Map<CaseId, List<CaseData>> sides;
    private final Thresholds thresholds;
    private final List<String> header;
    /** The ways in which the cases compiled. */
    private final Set<JitUsed> jits;

    CompareTable(RunData run, Footnotes footnotes) {
        this.run = run;
        this.footnotes = footnotes;
        header = !run.isTimed()
                ? List.of("benchmark", "old bytecodes", "new", "new vs old", "objects", "bytes", "locks", "verdict")
                : run.comparisons().stream().anyMatch(each -> each.details().work() != null)
                        ? List.of("benchmark", "old", "new", "new vs old", WORK, "alloc/op", "pairs", "verdict")
                        : List.of("benchmark", "old", "new", "new vs old", "alloc/op", "pairs", "verdict");
        names = run.names();
        sides = run.results().stream().collect(Collectors.groupingBy(CaseData::key));
        thresholds = new Thresholds(run.gateSettings());
        jits = run.comparisons().stream()
                .flatMap(each -> Stream.ofNullable(each.details().jit()))
                .collect(Collectors.toSet());
    }

    /** The worst regression first, then the likely ones, the faster, the undecided, those that passed and the unchanged. */
    static List<ComparisonData> ordered(RunData run) {
        Thresholds thresholds = new Thresholds(run.gateSettings());
        List<Verdict> order = List.of(Verdict.SLOWER, Verdict.FASTER, Verdict.INCONCLUSIVE, Verdict.SAME);
        return run.comparisons().stream()
                .sorted(Comparator.comparing((ComparisonData each) -> each.standing() != Verdict.SLOWER)
                        .thenComparing(each -> !each.isLikelyRegression())
                        .thenComparing(each -> order.indexOf(each.standing()))
                        .thenComparing(ComparisonData::isUnchanged)
                        .thenComparing(each -> each.verdict() == Verdict.SLOWER && thresholds.isReportOnly(each.id()))
                        .thenComparingDouble(each -> order.indexOf(each.standing()) > 1
                                ? 0
                                : -Math.abs(Math.log(each.untimedWork()
                                        .map(WorkChange::ratio)
                                        .orElse(each.ratio().value())))))
                .toList();
    }

    /** Everything, for a terminal. */
    void addTo(Page page, boolean verbose) {
        boolean listed = verbose || run.unchanged().count() <= LISTED_UNCHANGED;
        List<ComparisonData> shown = ordered(run).stream()
                .filter(each -> listed || !each.isUnchanged())
                .toList();
        addTable(
                page,
                Stream.concat(
                                shown.stream().map(this::row),
                                run.unmatched().stream().map(this::row))
                        .toList());
        DirtyTable.addTo(page, run);
        shown.forEach(each -> addCauses(page, each));
        page.paragraph(List.of(Headline.of(run)));
        page.hints(new ChangeReport(run).notes());
        page.hints(method());
        page.hints(Stream.concat(
                        undecided(shown).stream(),
                        Stream.of("Repeat the command with --until-decided to go on from these pairs.")
                                .filter(hint -> !run.setting(Options.UNTIL_DECIDED.camelName())
                                                .equals("true")
                                        && run.setting(Options.FORKS.camelName())
                                                .isEmpty()
                                        && shown.stream()
                                                .anyMatch(each -> each.mayBeSlower()
                                                        && each.details().secondsToDecide() != null)))
                .toList());
        if (verbose) {
            page.paragraph(shown.stream()
                    .filter(each -> !each.details().measuredBecause().isEmpty())
                    .map(each -> name(each) + " was measured, because "
                            + each.details().measuredBecause() + ".")
                    .toList());
        }
        addCounters(page, run);
        addLatencies(page, run);
    }

    void addTable(Page page, List<Page.Row> rows) {
        if (!rows.isEmpty()) {
            page.add(new Page.Table(header, 1, true, rows));
        }
    }

    /** A row that has only a name and a verdict. */
    private Page.Row bare(String name, String verdict, Page.Tone tone) {
        List<String> cells = new ArrayList<>(Collections.nCopies(header.size(), ""));
        cells.set(0, name);
        cells.set(cells.size() - 1, verdict);
        return new Page.Row(cells, tone);
    }

    String name(ComparisonData comparison) {
        return Labels.of(names.apply(comparison.benchmark()), comparison.params(), "");
    }

    void addCauses(Page page, ComparisonData comparison) {
        List<String> causes = Causes.of(comparison);
        if (!causes.isEmpty()) {
            page.add(new Page.Verbatim(
                    comparison.isChange()
                            ? "Why " + name(comparison) + " is " + Parsers.spell(comparison.verdict()) + ":"
                            : "What changed in " + name(comparison) + ":",
                    run.run().caller().respell(String.join("\n", causes))));
        }
    }

    Page.Row row(ComparisonData comparison) {
        if (comparison.isUnchanged()) {
            return bare(name(comparison), "unchanged", Page.Tone.PLAIN);
        }
        List<Integer> marks =
                footnotes.ofSides(sides.getOrDefault(comparison.id().on(""), List.of()));
        if (!comparison.reason().isEmpty() && comparison.mayBeSlower() && run.isTimed()) {
            marks.add(footnotes.add("No verdict: " + comparison.reason() + ".", ""));
        }
        marks.addAll(footnotes.ofMethod(comparison));
        JitUsed jit = comparison.details().jit();
        if (jit != null && jit.mode() == Jit.NATURAL && jits.size() > 1) {
            marks.add(footnotes.add(Wording.jit(jit), ""));
        }
        double own = thresholds.of(comparison.id());
        if (own != thresholds.settings().get(Options.THRESHOLD)) {
            marks.add(footnotes.add("Its own threshold is " + Units.percent(own) + ".", ""));
        }
        List<String> cells = new ArrayList<>(List.of(name(comparison) + Footnotes.marks(marks)));
        cells.addAll(comparison.untimedWork().map(CompareTable::counts).orElseGet(() -> times(comparison)));
        cells.add(Headline.word(comparison, thresholds));
        return new Page.Row(
                cells,
                switch (comparison.standing()) {
                    case SLOWER -> Page.Tone.BAD;
                    case FASTER -> comparison.effects().answersDiffer() ? Page.Tone.DOUBTFUL : Page.Tone.GOOD;
                    case SAME -> Page.Tone.PLAIN;
                    case INCONCLUSIVE -> Page.Tone.DOUBTFUL;
                });
    }

    Page.Row row(Unmatched each) {
        List<Integer> marks =
                each.detail().isEmpty() ? List.of() : List.of(footnotes.add("Taken for added: " + each.detail(), ""));
        return bare(
                Labels.of(names.apply(each.benchmark()), each.params(), "") + Footnotes.marks(marks),
                Parsers.spell(each.reason()),
                each.reason() == Unmatched.Reason.FAILED ? Page.Tone.BAD : Page.Tone.PLAIN);
    }

    private List<String> times(ComparisonData comparison) {
        List<String> cells = new ArrayList<>(List.of(
                Units.time(comparison.baseline().withGcNs()),
                Units.time(comparison.withGcNs()),
                Wording.ratio(comparison.ratio())));
        WorkChange work = comparison.details().work();
        if (header.contains(WORK)) {
            cells.add(work == null ? "" : WorkTables.ratio(work));
        }
        Collections.addAll(
                cells,
                allocation(comparison),
                comparison.pairs() == 0 ? "apart" : Integer.toString(comparison.pairs()));
        return cells;
    }

    private static List<String> counts(WorkChange work) {
        return List.of(
                WorkTables.count(work.before().bytecodes()),
                WorkTables.count(work.after().bytecodes()),
                WorkTables.ratio(work),
                WorkTables.change(work.before().objects(), work.after().objects()),
                WorkTables.change(work.before().bytes(), work.after().bytes()),
                WorkTables.change(work.before().locks(), work.after().locks()));
    }

    /** What is known of each case that has no verdict. */
    List<String> undecided(List<ComparisonData> comparisons) {
        return comparisons.stream()
                .filter(each -> each.mayBeSlower() && each.isBounded())
                .map(each -> name(each) + " is " + Wording.undecided(each))
                .toList();
    }

    /** How to read the table. */
    List<String> method() {
        if (!run.isTimed()) {
            return List.of("Nothing was timed, and the same work can take longer. The threshold is "
                    + Units.percent(new WorkCriterion(run.gateSettings()).threshold())
                    + " of the bytecodes of one operation.");
        }
        List<String> lines = new ArrayList<>();
        List<ComparisonData> measured =
                run.comparisons().stream().filter(each -> !each.isUnchanged()).toList();
        measured.stream()
                .min(Comparator.comparing(each ->
                        thresholds.of(each.id()) != thresholds.settings().get(Options.THRESHOLD)))
                .ifPresent(usual -> {
                    lines.add((measured.size() == run.comparisons().size()
                                    ? "Geometric mean: "
                                    : "Geometric mean of all cases: ")
                            + Units.change(run.meanRatio()) + ". The baseline is old. Times include GC pauses.");
                    lines.add("The threshold is " + Units.percent(usual.threshold()) + "; "
                            + (usual.pairs() == 0 ? "the intervals hold together" : "each end of an interval holds")
                            + " with "
                            + run.setting("confidence").replace("%", "").strip() + "% confidence.");
                });
        jits.stream()
                .filter(jit -> jits.size() == 1 || jit.mode() == Jit.MATCHED)
                .forEach(jit -> lines.add(Wording.jit(jit)));
        if (measured.size() < run.comparisons().size()) {
            lines.add(
                    "An unchanged case runs no code that differs, so it was not measured. --measure-all measures it anyway.");
        }
        return lines;
    }

    static void addCounters(Page page, RunData run) {
        UnaryOperator<String> names = run.names();
        List<Page.Row> rows = run.comparisons().stream()
                .filter(comparison -> !run.smoke())
                .flatMap(comparison -> comparison.counters().stream()
                        .map(counter -> new Page.Row(
                                List.of(
                                        Labels.of(names.apply(comparison.benchmark()), comparison.params(), ""),
                                        counter.name() + " per " + counter.per(),
                                        Units.large(counter.baseline(), 3),
                                        Units.large(counter.value(), 3),
                                        counter.ratio() == null ? "" : Wording.ratio(counter.ratio())),
                                Page.Tone.PLAIN)))
                .toList();
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    List.of("benchmark", "counter, not judged", "old", "new", "new vs old"), 2, false, rows));
        }
    }

    /** The verdict is on the mean, which can hide a longer tail. */
    static void addLatencies(Page page, RunData run) {
        List<CaseData> timed = run.results().stream()
                .filter(result -> !result.latencyNs().isEmpty() && !run.smoke())
                .toList();
        UnaryOperator<String> names = run.names();
        if (!timed.isEmpty()) {
            List<String> percentiles = List.copyOf(timed.get(0).latencyNs().keySet());
            page.add(new Page.Table(
                    Stream.concat(Stream.of("latency, not judged"), percentiles.stream())
                            .toList(),
                    1,
                    false,
                    timed.stream()
                            .map(result -> new Page.Row(
                                    Stream.concat(
                                                    Stream.of(Labels.of(
                                                            names.apply(result.benchmark()),
                                                            result.params(),
                                                            result.variant())),
                                                    percentiles.stream()
                                                            .map(name -> Units.time(result.latencyNs()
                                                                    .getOrDefault(name, 0.0))))
                                            .toList(),
                                    Page.Tone.PLAIN))
                            .toList()));
        }
    }

    private static String allocation(ComparisonData comparison) {
        if (comparison.params().containsKey(ModeData.MEMBER_PARAM)) {
            return "";
        }
        String before = Wording.bytes(comparison.baseline().bytesPerOp());
        String after = Wording.bytes(comparison.bytesPerOp());
        AllocationChange change = comparison.details().allocation();
        AllocationChange.Verdict verdict =
                change == null ? comparison.allocationAgainst(NOTABLE_ALLOCATION) : change.verdict();
        return before.equals(after)
                ? after
                : before + " to " + after
                        + (verdict == AllocationChange.Verdict.SAME ? "" : ", " + Parsers.spell(verdict));
    }
}
