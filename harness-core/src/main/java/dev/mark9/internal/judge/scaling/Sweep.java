package dev.mark9.internal.judge.scaling;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Cases that differ only in one numeric parameter, in ascending order of it.
 *
 * @param name the benchmark as tables name it
 * @param fixed the other parameters
 */
public record Sweep(
        String benchmark,
        String name,
        Map<String, String> fixed,
        String variant,
        String parameter,
        List<CaseData> cases) {
    private static final Pattern NUMBER = Pattern.compile("\\+?[\\d_]*\\d(\\.\\d+)?([eE]\\+?\\d{1,2})?");

    /** Each benchmark's sweeps over the numeric parameter that has the most values. */
    public static List<Sweep> all(RunData run) {
        Map<String, List<CaseData>> benchmarks = run.results().stream()
                .filter(result -> result.ok() && !run.smoke())
                .collect(Collectors.groupingBy(CaseData::benchmark, LinkedHashMap::new, Collectors.toList()));
        List<Sweep> sweeps = new ArrayList<>();
        UnaryOperator<String> names = run.names();
        for (List<CaseData> results : benchmarks.values()) {
            results.get(0).params().keySet().stream()
                    .filter(name -> results.stream()
                            .allMatch(result -> NUMBER.matcher(result.params().getOrDefault(name, ""))
                                    .matches()))
                    .max(Comparator.comparingLong(name -> results.stream()
                            .mapToDouble(result -> size(result, name))
                            .distinct()
                            .count()))
                    .ifPresent(name -> sweeps.addAll(over(name, results, names)));
        }
        return sweeps;
    }

    private static List<Sweep> over(String parameter, List<CaseData> results, UnaryOperator<String> names) {
        Map<CaseId, Sweep> sweeps = new LinkedHashMap<>();
        results.stream()
                .filter(result -> size(result, parameter) > 0) // zero has no place on a log axis
                .sorted(Comparator.comparingDouble(result -> size(result, parameter)))
                .forEach(result -> {
                    Map<String, String> fixed = new LinkedHashMap<>(result.params());
                    fixed.remove(parameter);
                    sweeps.computeIfAbsent(
                                    new CaseId(result.benchmark(), fixed, result.variant()),
                                    key -> new Sweep(
                                            result.benchmark(),
                                            names.apply(result.benchmark()),
                                            fixed,
                                            result.variant(),
                                            parameter,
                                            new ArrayList<>()))
                            .cases()
                            .add(result);
                });
        return sweeps.values().stream()
                .filter(sweep -> sweep.cases().size() > 1)
                .toList();
    }

    /** The sweeps that belong in one chart, by its title: those of one class over one parameter. */
    public static Map<String, List<Sweep>> charts(RunData run) {
        return all(run).stream()
                .collect(Collectors.groupingBy(
                        sweep -> (run.ofTasks() ? "Tasks" : Labels.owner(sweep.benchmark())) + " by "
                                + sweep.parameter(),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    public double size(CaseData result) {
        return size(result, parameter);
    }

    private static double size(CaseData result, String parameter) {
        return Double.parseDouble(result.params().getOrDefault(parameter, "0").replace("_", ""));
    }

    public String label() {
        return Labels.of(name, fixed, variant);
    }

    /** How the time with collector pauses grows, or the bytecodes of cases that were only counted, if there are enough sizes to hold one out. */
    public Optional<GrowthFit> fit() {
        double[] sizes = Stats.of(cases, this::size);
        return Arrays.stream(sizes).distinct().count() < GrowthFit.MIN_SIZES
                        || List.of(ModeData.THREADS_PARAM, ModeData.RATE_PARAM).contains(parameter)
                ? Optional.empty()
                : Optional.of(new GrowthFit(
                        sizes,
                        Stats.of(
                                cases,
                                each -> isCounted()
                                        ? Math.max(1, each.work().orElseThrow().bytecodes())
                                        : each.withGc())));
    }

    /** Whether its cases have counts and no times. */
    public boolean isCounted() {
        return cases.get(0).figures().timeNs() == null;
    }
}
