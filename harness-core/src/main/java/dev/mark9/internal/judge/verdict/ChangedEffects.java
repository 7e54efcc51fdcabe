package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what two sides keep in memory and do at their start, and says which lines have changed that. */
public final class ChangedEffects {
    /** A line or a class with less than this share of a change is not named. */
    private static final double LEAST_SHARE = 0.05;

    private ChangedEffects() {}

    public static Effects of(Work older, Work newer, Agreement agreement) {
        Startup before = older.startup();
        Startup after = newer.startup();
        return new Effects(
                agreement.answers(),
                agreement.firstDifference(),
                memory(older.retained(), newer.retained()),
                memory(older.state(), newer.state()),
                older.leak() == null ? newer.leak() : null,
                before == null || after == null ? null : startup(before, after));
    }

    public static Effects.Start startup(Startup older, Startup newer) {
        return new Effects.Start(
                older.classes(),
                newer.classes(),
                older.bytecodes(),
                newer.bytecodes(),
                ChangedLines.of(older.asWork(), newer.asWork()));
    }

    private static Effects.@Nullable Memory memory(@Nullable Footprint older, @Nullable Footprint newer) {
        if (older == null || newer == null) {
            return null;
        }
        double change = newer.total() - older.total();
        boolean firm = Math.min(older.forks().size(), newer.forks().size()) > 1
                && (Collections.min(newer.forks()) > Collections.max(older.forks())
                        || Collections.max(newer.forks()) < Collections.min(older.forks()));
        // An edit moves lines, so each is known by its method and by the class that it makes.
        Function<Footprint.Line, List<String>> key = line -> List.of(line.method(), line.type());
        Function<Footprint, Map<List<String>, Double>> byKey =
                side -> side.lines().stream().collect(Collectors.toMap(key, Footprint.Line::bytes, Double::sum));
        List<Footprint.Line> lines = new ArrayList<>();
        changes(byKey.apply(older), byKey.apply(newer), change)
                .forEach((made, bytes) -> Stream.concat(newer.lines().stream(), older.lines().stream())
                        .filter(line -> key.apply(line).equals(made))
                        .findFirst()
                        .ifPresent(line -> lines.add(
                                new Footprint.Line(line.method(), line.file(), line.line(), line.type(), bytes))));
        return new Effects.Memory(
                older.total(),
                newer.total(),
                older.directBytes(),
                newer.directBytes(),
                firm,
                lines,
                changes(older.classes(), newer.classes(), change));
    }

    /** The parts that have moved the way that the whole did, the largest first. */
    private static <T> Map<T, Double> changes(Map<T, Double> before, Map<T, Double> after, double whole) {
        Map<T, Double> changes = new LinkedHashMap<>(after);
        before.forEach((part, bytes) -> changes.merge(part, -bytes, Double::sum));
        return changes.entrySet().stream()
                .filter(each -> whole != 0 && each.getValue() / whole >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(each -> -each.getValue() / whole))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Double::sum, LinkedHashMap::new));
    }
}
