package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.Reach;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The cases of one benchmark, and what counting some of them says of the others. A parameter's value often chooses the code that runs,
 * so a few cases that have every value between them stand for the whole cross product.
 */
final class Cover {
    final Reach reach;
    private final RunState state;
    private final List<Integer> uncounted = new ArrayList<>();

    /** For each value of a parameter, how many counted cases had it, and how many of those ran a subject. */
    private final Map<Map.Entry<String, String>, Integer> counted = new HashMap<>();

    private final Map<Map.Entry<String, String>, Integer> hits = new HashMap<>();
    private int cases;
    private boolean anyHit;

    private Cover(RunState state, Reach reach) {
        this.state = state;
        this.reach = reach;
    }

    /** That of each benchmark whose reach is known, by its name. */
    static Map<String, Cover> of(RunState state) {
        Map<String, Reach> reach = Objects.requireNonNullElse(state.runPlan().reach(), Map.of());
        Map<String, Cover> covers = new LinkedHashMap<>();
        for (int group = 0; group < state.runPlan().groups().size(); group++) {
            String benchmark = state.runPlan().groups().get(group).get(0).benchmark();
            Reach own = reach.get(benchmark);
            if (own != null) {
                covers.computeIfAbsent(benchmark, name -> new Cover(state, own)).add(group);
            }
        }
        return covers;
    }

    private Set<Map.Entry<String, String>> values(int group) {
        return state.runPlan().groups().get(group).get(0).params().entrySet();
    }

    private void add(int group) {
        if (state.counts(group).isEmpty()) {
            uncounted.add(group);
            return;
        }
        boolean hit =
                state.impact(group).filter(impact -> !impact.runs().isEmpty()).isPresent();
        cases++;
        anyHit |= hit;
        for (Map.Entry<String, String> value : values(group)) {
            counted.merge(value, 1, Integer::sum);
            hits.merge(value, hit ? 1 : 0, Integer::sum);
        }
    }

    /** How many of its cases have been counted. */
    int cases() {
        return cases;
    }

    private long newValues(int group) {
        return values(group).stream()
                .filter(value -> !counted.containsKey(value))
                .count();
    }

    /** Whether every value has been met. */
    boolean isWhole() {
        return cases > 0 && uncounted.stream().allMatch(group -> newValues(group) == 0);
    }

    /** The subjects of which it is not yet known whether it runs them. For those that are only hidden from it, one case settles that. */
    List<Integer> unsought() {
        return cases == 0 ? reach.all() : isWhole() ? List.of() : reach.subjects();
    }

    /** How likely a case is to run a subject, by the most telling of its values. */
    double likelihood(int group) {
        return !anyHit
                ? 0
                : values(group).stream()
                        .mapToDouble(value -> hits.getOrDefault(value, 0) / (counted.getOrDefault(value, 0) + 1.0))
                        .max()
                        .orElse(0);
    }

    /** The case to count next: one with the most new values, and of those the likeliest to run a subject. */
    Optional<Integer> next(Collection<Integer> taken) {
        return uncounted.stream()
                .filter(group -> !taken.contains(group))
                .max(Comparator.comparingLong(this::newValues).thenComparingDouble(this::likelihood));
    }
}
