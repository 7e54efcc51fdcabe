package dev.mark9.internal.output.store;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Shard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes one run of several, which are given by the names of their files. */
public final class Merger {
    private Merger() {}

    /**
     * The shards that are not among these.
     *
     * @throws BadInput unless they are different shards of one suite
     */
    public static List<Integer> missingShards(Map<String, RunData> runs) {
        String firstName = runs.keySet().iterator().next();
        RunData first = runs.values().iterator().next();
        Map<Integer, String> seen = new HashMap<>();
        runs.forEach((name, run) -> {
            if (!areAlike(run, first)) {
                throw new BadInput(
                        name + " and " + firstName
                                + " are not shards of one run: their commands, commits, builds, cases, thresholds or counts of shards differ.");
            }
            String twin = seen.put(run.run().shard().index(), name);
            if (twin != null) {
                throw new BadInput(twin + " and " + name + " are both shard "
                        + run.run().shard().index() + ".");
            }
        });
        return IntStream.rangeClosed(1, first.run().shard().count())
                .filter(index -> !seen.containsKey(index))
                .boxed()
                .toList();
    }

    private static boolean areAlike(RunData one, RunData other) {
        return one.run().isOfSameSuite(other.run())
                && one.run().command().equals(other.run().command())
                && one.method().equals(other.method())
                && one.smoke() == other.smoke()
                && one.isTimed() == other.isTimed()
                && one.gateSettings().arguments().equals(other.gateSettings().arguments());
    }

    public static RunData shards(Map<String, RunData> runs) {
        return merge(runs, (name, variant) -> variant, missingShards(runs).isEmpty());
    }

    /** Cases that are in several of the runs are told apart by their files' names. */
    public static RunData sideBySide(Map<String, RunData> runs) {
        if (runs.values().stream().anyMatch(run -> run.run().isComparison())) {
            throw new BadInput("This format takes one comparison at a time.");
        } else if (runs.values().stream()
                        .map(run -> List.of(run.method(), run.smoke(), run.isTimed()))
                        .distinct()
                        .count()
                > 1) {
            throw new BadInput(
                    "These files were measured by different methods, so this format cannot show them as one. Report on each alone.");
        }
        List<String> labels = runs.values().stream()
                .flatMap(run -> run.results().stream())
                .map(CaseData::label)
                .toList();
        boolean overlap = new HashSet<>(labels).size() < labels.size();
        return merge(runs, (name, variant) -> overlap ? (name + " " + variant).strip() : variant, true);
    }

    private static RunData merge(Map<String, RunData> runs, BinaryOperator<String> variants, boolean whole) {
        List<Environment> environments = new ArrayList<>();
        Map<CaseId, CaseData> results = new LinkedHashMap<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        runs.forEach((name, run) -> {
            for (CaseData result : run.results()) {
                CaseData moved = result.moved(
                        variants.apply(name, result.variant()), environments.size() + result.environment());
                results.merge(moved.id(), moved, (a, b) -> b.ok() ? a : b);
            }
            run.comparisons().forEach(each -> comparisons.add(each.renamed(variant -> variants.apply(name, variant))));
            environments.addAll(run.environments());
        });
        RunData first = runs.values().iterator().next();
        Map<String, Object> settings = new LinkedHashMap<>(first.settings());
        settings.remove(Options.SHARD.camelName());
        List<String> arguments = first.run().arguments().stream()
                .filter(argument -> !argument.startsWith(Options.SHARD.flag() + "="))
                .toList();
        return new RunData(
                RunData.FORMAT_VERSION,
                first.run().of(Shard.WHOLE, first.run().suite(), arguments),
                whole && runs.values().stream().allMatch(RunData::complete),
                first.environment(),
                environments,
                settings,
                results.values().stream()
                        .sorted(Comparator.comparing(CaseData::benchmark))
                        .toList(),
                comparisons.stream()
                        .sorted(Comparator.comparing(ComparisonData::benchmark))
                        .toList(),
                runs.values().stream()
                        .flatMap(run -> run.unmatched().stream())
                        .distinct()
                        .toList(),
                first.differences(),
                runs.values().stream()
                        .map(RunData::coverage)
                        .reduce(Coverage::plus)
                        .orElseThrow(),
                first.findings(),
                runs.values().stream()
                        .flatMap(run -> run.differentAnswers().stream())
                        .toList(),
                runs.values().stream()
                        .flatMap(run -> run.sourcePaths().entrySet().stream())
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, Map.Entry::getValue, (one, again) -> one, TreeMap::new)));
    }
}
