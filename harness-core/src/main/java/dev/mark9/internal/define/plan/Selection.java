package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Suggestions;
import dev.mark9.internal.define.discovery.Catalog;
import dev.mark9.internal.define.discovery.Problem;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The benchmarks that the filters choose, and their cases' parameter values. */
public final class Selection {
    public static final int MAX_CASES = 100_000;

    private final Settings settings;
    private final List<String> notices = new ArrayList<>();
    private final Map<String, List<String>> overrides = new LinkedHashMap<>();

    public Selection(Settings settings) {
        this.settings = settings;
        settings.all(Options.PARAM)
                .forEach(param -> overrides
                        .computeIfAbsent(param.getKey(), name -> new ArrayList<>())
                        .addAll(param.getValue()));
    }

    /**
     * The chosen benchmarks of each catalog.
     *
     * @throws BadInput if any of them is malformed, if there are none at all, or if a parameter is unknown
     */
    public List<List<Definition>> choose(List<Catalog> catalogs) {
        Predicate<String> filter = filter();
        List<String> faults = catalogs.stream()
                .flatMap(catalog -> catalog.problems().stream())
                .filter(problem -> filter.test(problem.benchmark()))
                .map(Problem::describe)
                .distinct()
                .toList();
        if (!faults.isEmpty()) {
            String count = faults.size() == 1 ? "1 problem" : faults.size() + " problems";
            throw new BadInput(count + " in the benchmarks:\n  " + String.join("\n  ", faults));
        }
        List<List<Definition>> chosen = catalogs.stream()
                .map(catalog -> catalog.definitions().stream()
                        .filter(definition -> filter.test(definition.name()))
                        .toList())
                .toList();
        List<Definition> all = chosen.stream().flatMap(List::stream).toList();
        if (all.isEmpty()) {
            throw nothingMatches(catalogs.stream()
                    .flatMap(catalog -> catalog.definitions().stream())
                    .map(Definition::name)
                    .toList());
        }
        checkOverrides(all, catalogs);
        chosen.forEach(this::checkSize);
        return chosen;
    }

    /** What the user should know of the choice that was made. */
    List<String> notices() {
        return notices;
    }

    /** Whether a benchmark's name passes the filters. */
    public Predicate<String> filter() {
        List<Pattern> includes = settings.all(Options.INCLUDE);
        List<Pattern> excludes = settings.all(Options.EXCLUDE);
        return name -> (includes.isEmpty()
                        || includes.stream()
                                .anyMatch(pattern -> pattern.matcher(name).find()))
                && excludes.stream().noneMatch(pattern -> pattern.matcher(name).find());
    }

    /** The error for filters that choose none of these names. */
    public BadInput nothingMatches(List<String> names) {
        List<Pattern> includes = settings.all(Options.INCLUDE);
        if (includes.isEmpty()
                || names.stream()
                        .anyMatch(name -> includes.stream()
                                .anyMatch(pattern -> pattern.matcher(name).find()))) {
            return new BadInput("--exclude " + settings.all(Options.EXCLUDE) + " leaves no benchmark.");
        }
        String typed = includes.get(0).pattern();
        String hint = Suggestions.hint(typed, names);
        return new BadInput("No benchmark matches --include '" + typed + "'."
                + (hint.isEmpty() ? " 'mark9 list' shows the " + names.size() + " that there are." : hint));
    }

    /** Every combination of a benchmark's parameter values, the last parameter changing fastest. */
    public List<Map<String, String>> combinations(Definition definition) {
        List<Map<String, String>> combinations = List.of(Map.of());
        for (Parameter parameter : definition.parameters()) {
            List<Map<String, String>> longer = new ArrayList<>();
            List<String> values = values(parameter);
            for (Map<String, String> combination : combinations) {
                for (String value : values) {
                    Map<String, String> next = new LinkedHashMap<>(combination);
                    next.put(parameter.name(), value);
                    longer.add(next);
                }
            }
            combinations = longer;
        }
        return combinations;
    }

    private List<String> values(Parameter parameter) {
        return overrides.getOrDefault(parameter.name(), parameter.values()).stream()
                .flatMap(value -> parameter.expand(value).stream())
                .map(parameter::tidy)
                .distinct()
                .toList();
    }

    private void checkOverrides(List<Definition> definitions, List<Catalog> catalogs) {
        Set<String> known = new TreeSet<>();
        for (Definition definition : definitions) {
            for (Parameter parameter : definition.parameters()) {
                known.add(parameter.name());
                List<String> values = values(parameter);
                if (values.isEmpty()) {
                    throw new BadInput("The parameter " + parameter.name() + " of " + definition.name()
                            + " has no values. List some in @Param, or give -p " + parameter.name() + "=...");
                }
                values.stream()
                        .flatMap(value -> parameter.reject(value).stream())
                        .findFirst()
                        .ifPresent(reason -> {
                            throw new BadInput("Bad value for the parameter " + parameter.name() + " of "
                                    + definition.name() + ": " + reason + ".");
                        });
            }
        }
        for (String name : overrides.keySet()) {
            if (!known.contains(name)) {
                String complaint = "No chosen benchmark has a parameter '" + name + "'. "
                        + (known.isEmpty() ? "They have none." : "They have: " + String.join(", ", known) + ".");
                boolean ofAnother = catalogs.stream()
                        .flatMap(catalog -> catalog.definitions().stream())
                        .flatMap(definition -> definition.parameters().stream())
                        .anyMatch(parameter -> parameter.name().equals(name));
                // A script for JMH, or a build file, often gives one set of parameters to every run.
                if (!settings.isJmh() && !(ofAnother && settings.caller() == Caller.GRADLE)) {
                    throw new BadInput(complaint);
                }
                notices.add(complaint);
            }
        }
    }

    private void checkSize(List<Definition> definitions) {
        double total = 0;
        for (Definition definition : definitions) {
            total += (double) new Variants(settings).count(definition)
                    * definition.parameters().stream()
                            .mapToDouble(parameter -> values(parameter).size())
                            .reduce(1, (a, b) -> a * b);
            if (total > MAX_CASES) {
                throw new BadInput(String.format(
                        Locale.ROOT,
                        "With %s there are %,.0f cases, and the limit is %,d. Give fewer values with -p.",
                        definition.name(),
                        total,
                        MAX_CASES));
            }
        }
    }
}
