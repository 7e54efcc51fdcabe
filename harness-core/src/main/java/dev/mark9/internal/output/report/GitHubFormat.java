package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines to blame for a comparison's regressions, as the commands by which a GitHub workflow annotates a pull request. */
final class GitHubFormat {
    /** GitHub shows no more errors of one step. */
    private static final int MAX_ANNOTATIONS = 10;

    private record Blame(String method, int line, String message) {}

    private GitHubFormat() {}

    static void write(RunData run, Writer out) throws IOException {
        Ruling ruling = new Ruling(run, run.gateSettings());
        Stream<Blame> grown = run.grown().stream()
                .filter(finding -> !run.ofTests()
                        || !ruling.regressionsOf(new CaseId(finding.benchmark(), Map.of(), ""))
                                .isEmpty())
                .filter(any -> ruling.outcome().status() != Outcome.DONE)
                .map(finding -> new Blame(finding.method(), finding.line(), GrowthReport.sentence(finding)));
        Stream<Blame> slower = CompareTable.ordered(run).stream()
                .flatMap(each ->
                        ruling.regressionsOf(each.id()).stream().limit(1).map(reason -> blame(each, reason)));
        Set<List<Object>> places = new HashSet<>();
        for (Blame blame : Stream.concat(grown, slower)
                .filter(each -> places.add(List.of(each.method, each.line)))
                .limit(MAX_ANNOTATIONS)
                .toList()) {
            String path = run.sourcePaths().get(blame.method);
            out.write("::error "
                    + (path == null
                            ? ""
                            : "file=" + escape(path).replace(":", "%3A").replace(",", "%2C")
                                    + (blame.line > 0 ? ",line=" + blame.line : "") + ",")
                    + "title=Mark9::" + escape(blame.message) + "\n");
        }
    }

    /** Where no count has moved, it is the method that the profiles name. */
    private static Blame blame(ComparisonData comparison, String reason) {
        String message = Stream.concat(Stream.of(reason + "."), Causes.of(comparison).stream())
                .collect(Collectors.joining("\n"));
        return Stream.of(
                        Stream.ofNullable(comparison.details().work())
                                .filter(WorkChange::seemsMore)
                                .flatMap(work -> work.lines().stream())
                                .filter(line -> !line.gone())
                                .map(line -> new Blame(line.method(), line.line(), message)),
                        comparison
                                .effects()
                                .memories()
                                .flatMap(memory -> memory.lines().stream())
                                .filter(line -> line.bytes() > 0)
                                .map(line -> new Blame(line.method(), line.line(), message)),
                        Stream.ofNullable(comparison.details().explanation())
                                .flatMap(why -> why.methods().stream())
                                .map(method -> new Blame(method.method(), 0, message)))
                .flatMap(some -> some)
                .findFirst()
                .orElse(new Blame("", 0, message));
    }

    private static String escape(String text) {
        return text.lines()
                .map(line -> Labels.visible(line).replace("%", "%25"))
                .collect(Collectors.joining("%0A"));
    }
}
