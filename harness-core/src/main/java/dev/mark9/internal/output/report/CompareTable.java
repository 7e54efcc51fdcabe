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
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison of an old side with a new one. */
final class CompareTable {
    /** The change in allocation that is worth showing, for older files that have no verdict on it. */
    private static final double NOTABLE_ALLOCATION = 0.01;

    /** With more cases of one kind than this, a terminal only counts them. */
    private static final int LISTED = 6;

    /** So many causes are explained. Further ones most likely follow from them. */
    private static final int EXPLAINED = 3;

    private static final String PAIRS = "pairs";

    private static final String WORK = "bytecodes";

    private final RunData run;
    private final Footnotes footnotes;
    private final UnaryOperator<String> names;
    private final Map<CaseId, List<CaseData>> sides;
    private final Thresholds thresholds;
    private final boolean verbose;

    /** The columns after the name. */
    private final List<String> header;
    /** The ways in which the cases compiled. */
    private final Set<JitUsed> jits;

    CompareTable(RunData run, Footnotes footnotes, boolean verbose) {
        this.run = run;
        this.footnotes = footnotes;
        this.verbose = verbose;
        boolean counted =
                run.comparisons().stream().anyMatch(each -> each.details().work() != null);
        header = !run.isTimed()
                ? List.of("old bytecodes", "new", "new vs old", "objects", "bytes", "locks", "verdict")
                : Stream.of(
                                "old",
                                "new",
                                "new vs old",
                                counted ? WORK : "",
                                "alloc/op",
                                verbose ? PAIRS : "",
                                "verdict")
                        .filter(name -> !name.isEmpty())
                        .toList();
        names = run.names();
        sides = run.results().stream().collect(Collectors.groupingBy(CaseData::key));
        thresholds = new Thresholds(run.gateSettings());
        jits = MethodNote.jitsOf(run);
    }

    /** The worst regression first, then the likely ones, the faster, the undecided, those that passed and the unchanged. */
    static List<ComparisonData> ordered(RunData run) {
        Thresholds thresholds = new Thresholds(run.gateSettings());
        List<Verdict> order = List.of(Verdict.SLOWER, Verdict.FASTER, Verdict.INCONCLUSIVE, Verdict.SAME);
        return run.comparisons().stream()
                .sorted(Comparator.comparing((ComparisonData each) -> each.standing() != Verdict.SLOWER)
                        .thenComparing(each -> !LikelyRegression.is(each))
                        .thenComparing(each -> order.indexOf(each.standing()))
                        .thenComparing(ComparisonData::isUnchanged)
                        .thenComparing(each -> each.verdict() == Verdict.SLOWER && thresholds.isReportOnly(each.id()))
                        .thenComparingDouble(
                                each -> order.indexOf(each.standing()) > 1 ? 0 : -Math.abs(Math.log(ratio(each)))))
                .toList();
    }

    /** Everything but the verdict, for a terminal. The cases that have passed and have nothing to say are only counted, if they are many. */
    void addTo(Page page) {
        List<ComparisonData> all = ordered(run);
        List<ComparisonData> quiet = all.stream()
                .filter(each -> each.standing() == Verdict.SAME
                        && !each.isUnchanged()
                        && Causes.of(each).isEmpty())
                .toList();
        Set<ComparisonData> folded = Set.copyOf(verbose || quiet.size() <= LISTED ? List.of() : quiet);
        List<ComparisonData> shown = all.stream()
                .filter(each -> verbose || (!each.isUnchanged() && !folded.contains(each)))
                .toList();
        addTable(page, shown, run.unmatched());
        List<String> unchanged =
                run.unchanged().filter(each -> !verbose).map(this::name).toList();
        page.paragraph(Stream.of(
                        folded.isEmpty()
                                ? ""
                                : Units.count(folded.size(), shown.isEmpty() ? "case" : "more case") + " passed, at "
                                        + range(quiet) + ".",
                        unchanged.isEmpty()
                                ? ""
                                : "Not timed, because no code that differs is run by " + Differences.some(unchanged)
                                        + ".")
                .filter(line -> !line.isEmpty())
                .toList());
        DirtyTable.addTo(page, run);
        addCauses(page, shown);
        page.hints(Stream.concat(
                        undecided(shown).stream(),
                        Stream.of("Repeat the command with --until-decided to go on measuring.")
                                .filter(hint -> !run.setting(Options.UNTIL_DECIDED.camelName())
                                                .equals("true")
                                        && run.setting(Options.FORKS.camelName())
                                                .isEmpty()
                                        && shown.stream()
                                                .anyMatch(each -> each.mayBeSlower()
                                                        && each.details().secondsToDecide() != null)))
                .toList());
        if (verbose) {
            page.hints(MethodNote.of(run));
            page.paragraph(shown.stream()
                    .filter(each -> !each.details().measuredBecause().isEmpty())
                    .map(each -> name(each) + " was measured, because "
                            + each.details().measuredBecause() + ".")
                    .toList());
        }
        SecondaryTables.addCounters(page, run);
        SecondaryTables.addLatencies(page, run);
    }

    private static double ratio(ComparisonData comparison) {
        return comparison
                .untimedWork()
                .map(WorkChange::ratio)
                .orElse(comparison.ratio().value());
    }

    private static String range(List<ComparisonData> some) {
        DoubleSummaryStatistics ratios =
                some.stream().mapToDouble(CompareTable::ratio).summaryStatistics();
        return Units.change(ratios.getMin()) + " to " + Units.change(ratios.getMax());
    }

    void addTable(Page page, List<ComparisonData> compared, List<Unmatched> others) {
        Names brief = new Names(
                names,
                Stream.concat(
                                compared.stream().map(ComparisonData::id),
                                others.stream().map(Unmatched::id))
                        .toList());
        List<Page.Row> rows = Stream.concat(
                        compared.stream().map(each -> row(each, brief.of(each.id()))),
                        others.stream().map(each -> row(each, brief.of(each.id()))))
                .toList();
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    Stream.concat(Stream.of(brief.heading("benchmark")), header.stream())
                            .toList(),
                    1,
                    true,
                    rows));
        }
    }

    /** A row that has only a name and a verdict. */
    private Page.Row bare(String name, String verdict, Page.Tone tone) {
        List<String> cells = new ArrayList<>(Collections.nCopies(1 + header.size(), ""));
        cells.set(0, name);
        cells.set(cells.size() - 1, verdict);
        return new Page.Row(cells, tone);
    }

    String name(ComparisonData comparison) {
        return Labels.of(names.apply(comparison.benchmark()), comparison.params(), "");
    }

    /** Cases whose work has changed at the same line, in the same direction, share one explanation. */
    void addCauses(Page page, List<ComparisonData> cases) {
        Map<Object, List<ComparisonData>> alike = cases.stream()
                .filter(each -> !Causes.of(each).isEmpty())
                .collect(Collectors.groupingBy(
                        each -> verbose ? each : Causes.keyOf(each), LinkedHashMap::new, Collectors.toList()));
        alike.values().stream().limit(verbose ? alike.size() : EXPLAINED).forEach(same -> {
            ComparisonData first = same.stream()
                    .filter(each -> each.details().explanation() != null)
                    .findFirst()
                    .orElse(same.get(0));
            page.add(new Page.Verbatim(
                    first.isChange()
                            ? "Why " + name(first) + " is " + Parsers.spell(first.verdict()) + ":"
                            : "What changed in " + name(first) + ":",
                    run.run().caller().respell(String.join("\n", Causes.of(first)))
                            + (same.size() > 1
                                    ? "\nThe cause is the same in " + Units.count(same.size() - 1L, "more case") + "."
                                    : "")));
        });
        page.hints(
                verbose || alike.size() <= EXPLAINED
                        ? List.of()
                        : List.of("--verbose explains "
                                + Units.count(
                                        alike.values().stream()
                                                .skip(EXPLAINED)
                                                .mapToInt(List::size)
                                                .sum(),
                                        "more case")
                                + "."));
    }

    private Page.Row row(ComparisonData comparison, String name) {
        if (comparison.isUnchanged()) {
            return bare(name, "unchanged", Page.Tone.PLAIN);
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
        List<String> cells = new ArrayList<>(List.of(name + Footnotes.marks(marks)));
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

    private Page.Row row(Unmatched each, String name) {
        List<Integer> marks =
                each.detail().isEmpty() ? List.of() : List.of(footnotes.add("Taken for added: " + each.detail(), ""));
        return bare(
                name + Footnotes.marks(marks),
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
        cells.add(allocation(comparison));
        if (header.contains(PAIRS)) {
            cells.add(comparison.pairs() == 0 ? "apart" : Integer.toString(comparison.pairs()));
        }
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
        List<ComparisonData> open = comparisons.stream()
                .filter(each -> each.mayBeSlower()
                        && each.isBounded()
                        && each.untimedWork().isEmpty())
                .toList();
        Function<ComparisonData, String> bound = each -> name(each) + " is " + Wording.undecided(each);
        return verbose || open.size() <= EXPLAINED
                ? open.stream().map(bound).toList()
                : List.of(open.size() + " cases are inconclusive. At worst, "
                        + bound.apply(Collections.max(
                                open,
                                Comparator.comparingDouble(each -> each.ratio().high()))));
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
