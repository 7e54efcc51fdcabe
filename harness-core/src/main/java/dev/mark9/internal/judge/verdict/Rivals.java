package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The benchmarks of one class that have the same parameters, mode and JVM, the quickest first.
 *
 * @param leaders how many of them cannot be told from the first, that one included
 */
public record Rivals(List<CaseData> cases, int leaders) {
    /** Those of a run's classes that have several, and no baseline. Lambdas and unit tests are nobody's rivals. */
    public static List<Rivals> of(RunData run) {
        if (run.run().isComparison()
                || !run.isTimed()
                || run.smoke()
                || run.ofTasks()
                || run.run().command().equals(Parsers.spell(Command.CHECK))
                || run.setting(Options.TESTS.camelName()).equals("true")) {
            return List.of();
        }
        Settings gate = run.gateSettings();
        Set<String> withBaseline = run.comparisons().stream()
                .filter(each -> !each.benchmark().equals(each.baseline().benchmark()))
                .map(each -> Labels.owner(each.benchmark()))
                .collect(Collectors.toSet());
        return run.results().stream()
                .filter(each -> each.ok() && !withBaseline.contains(Labels.owner(each.benchmark())))
                .sorted(Comparator.comparingDouble(CaseData::withGc))
                .collect(Collectors.groupingBy(
                        each -> List.of(
                                Labels.owner(each.benchmark()),
                                each.params(),
                                each.variant(),
                                each.mode().kind()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(cases -> cases.size() > 1)
                .map(cases -> {
                    Launches launches =
                            run.environmentOf(cases.get(0)).inProcess() ? Launches.ONE_JVM : Launches.NATURAL;
                    // The first was chosen among all, so the chance of error is split among the others (Bonferroni).
                    Predicate<CaseData> behind = each -> isBehind(
                            cases.get(0),
                            each,
                            launches.threshold(gate.get(Options.THRESHOLD)),
                            gate.alpha() / (cases.size() - 1));
                    return new Rivals(
                            cases,
                            1
                                    + IntStream.range(1, cases.size())
                                            .filter(i -> !behind.test(cases.get(i)))
                                            .max()
                                            .orElse(0));
                })
                .toList();
    }

    private static boolean isBehind(CaseData first, CaseData other, double threshold, double alpha) {
        return Math.min(first.usedForks().size(), other.usedForks().size()) > 1
                && Ratios.unpaired(first.forkFigures(), other.forkFigures(), alpha)
                                .low()
                        > 1 + threshold;
    }

    /** The one that is clearly faster than all the others; empty if none is. */
    public Optional<CaseData> winner() {
        return leaders == 1 ? Optional.of(cases.get(0)) : Optional.empty();
    }
}
