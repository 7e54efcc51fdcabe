package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.judge.history.WorkHistory;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counted work: a table of it, and where it goes. */
final class WorkTables {
    private static final int BRIEF = 3;
    private static final int VERBOSE = 15;

    private WorkTables() {}

    /** The results of {@code count}. */
    static void addTo(Page page, RunData run, Footnotes footnotes, boolean verbose) {
        UnaryOperator<String> names = run.names();
        Function<CaseData, String> name =
                result -> Labels.of(names.apply(result.benchmark()), result.params(), result.variant());
        page.add(new Page.Table(
                List.of("for one operation", "bytecodes", "objects", "bytes", "locks", "exceptions", "calls", "exact"),
                1,
                true,
                run.results().stream()
                        .map(result -> row(name.apply(result) + Footnotes.marks(footnotes.of(result)), result))
                        .toList()));
        Set<Footprint> states = new HashSet<>();
        for (CaseData result : run.results()) {
            result.work()
                    .ifPresent(work -> page.add(new Page.Verbatim(
                            "Where the work of " + name.apply(result) + " goes:",
                            Stream.concat(
                                            lines(work).limit(verbose ? VERBOSE : BRIEF),
                                            verbose ? methods(work) : Stream.empty())
                                    .collect(Collectors.joining("\n")))));
            result.work()
                    .ifPresent(work -> EffectLines.addTo(
                            page, name.apply(result), work, verbose ? VERBOSE : BRIEF, verbose, states));
        }
    }

    private static Page.Row row(String name, CaseData result) {
        return result.work()
                .map(work -> new Page.Row(
                        List.of(
                                name,
                                count(work.bytecodes()) + (work.exact() ? "" : Units.error(work.interval())),
                                count(work.objects()),
                                count(work.bytes()),
                                count(work.locks()),
                                count(work.exceptions()),
                                count(work.calls()),
                                work.exact() ? "yes" : "no"),
                        work.exact() ? Page.Tone.PLAIN : Page.Tone.DOUBTFUL))
                .orElseGet(() -> new Page.Row(List.of(name, "failed", "", "", "", "", "", ""), Page.Tone.BAD));
    }

    /** The dearest first, each with the JDK's work that it asked for. */
    static Stream<String> lines(Work work) {
        return work.methods().stream()
                .flatMap(method -> method.lines().stream().map(line -> Map.entry(method, line)))
                .filter(each -> each.getValue().bytecodes() > 0)
                .sorted(Comparator.comparingDouble(each -> -each.getValue().bytecodes()))
                .map(each -> share(each.getValue().bytecodes(), work) + "  "
                        + place(
                                each.getKey().method(),
                                each.getKey().file(),
                                each.getValue().line()));
    }

    private static Stream<String> methods(Work work) {
        return Stream.concat(
                Stream.of("By method, alone and with what it calls:"),
                work.methods().stream()
                        .filter(method -> method.bytecodes() > 0)
                        .limit(VERBOSE)
                        .map(method -> share(method.bytecodes(), work) + " "
                                + share(Math.min(work.bytecodes(), method.inclusive()), work) + "  "
                                + method.method()));
    }

    private static String share(double bytecodes, Work work) {
        return share(bytecodes, work.bytecodes());
    }

    static String share(double part, double whole) {
        return String.format(Locale.ROOT, "%3.0f%%", 100 * part / whole);
    }

    /** Such as {@code Escaping.java:88 in escapeHtml}. */
    static String place(String method, String file, int line) {
        return file.isEmpty() || line == 0 ? Labels.brief(method) : file + ":" + line + " in " + Labels.method(method);
    }

    /** Whole numbers in full, and a mean that is not whole to three digits at least. */
    static String count(double count) {
        return count >= 100 || count == Math.rint(count)
                ? String.format(Locale.ROOT, "%,d", Math.round(count))
                : Units.digits(count, 3);
    }

    static String change(double before, double after) {
        return count(before).equals(count(after)) ? count(after) : count(before) + " to " + count(after);
    }

    /** The ratio, with its interval if it has one. */
    static String ratio(WorkChange work) {
        return work.ratio() == 1
                ? "0%"
                : work.interval().relativeError() < 5e-4 ? Units.change(work.ratio()) : Wording.ratio(work.interval());
    }

    static Page of(WorkHistory history) {
        Page page = new Page();
        page.paragraph(List.of(Units.count(history.runs().size(), "run") + ", by counted work. "
                + (history.changes().isEmpty() ? "No case's work changed." : "")));
        if (!history.changes().isEmpty()) {
            page.add(new Page.Table(
                    List.of("case", "from", "to", "bytecodes", "change", "where"),
                    3,
                    true,
                    history.changes().stream()
                            .map(change -> new Page.Row(
                                    List.of(
                                            change.name(),
                                            history.runs().get(change.before()).brief(),
                                            history.runs().get(change.after()).brief(),
                                            change(
                                                    change.work().before().bytecodes(),
                                                    change.work().after().bytecodes()),
                                            ratio(change.work()),
                                            change.work().reason().isEmpty()
                                                    ? Causes.lines(change.work())
                                                            .findFirst()
                                                            .orElse("")
                                                    : "No verdict: "
                                                            + change.work().reason() + "."),
                                    change.work().isMore() ? Page.Tone.BAD : Page.Tone.PLAIN))
                            .toList()));
        }
        page.paragraph(history.faults());
        return page;
    }
}
