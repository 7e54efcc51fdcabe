package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the gate asks of each case. A pattern is looked for in the benchmark's name, and in that name with its parameters. */
public record Thresholds(Settings settings) {
    /** The least change in a case's time that counts. */
    public double of(CaseId id) {
        return settings.all(Options.THRESHOLD_FOR).stream()
                .filter(rule -> matches(rule.getKey(), id))
                .map(Map.Entry::getValue)
                .reduce(settings.get(Options.THRESHOLD), (earlier, later) -> later);
    }

    /** Whether nothing that a case does may fail the gate. */
    public boolean isReportOnly(CaseId id) {
        return settings.all(Options.REPORT_ONLY).stream().anyMatch(pattern -> matches(pattern, id));
    }

    /** The slowdown that has been accepted for a case, which may be infinite; empty if none has. */
    private OptionalDouble accepted(CaseId id) {
        return settings.all(Options.ACCEPT).stream()
                .filter(rule -> matches(rule.getKey(), id))
                .mapToDouble(Map.Entry::getValue)
                .max();
    }

    /** Whether a case's change is one that has been accepted. */
    public boolean accepts(ComparisonData comparison) {
        double ratio = comparison
                .untimedWork()
                .map(WorkChange::ratio)
                .orElse(comparison.ratio().value());
        return accepted(comparison.id()).stream().anyMatch(most -> ratio <= 1 + most);
    }

    public boolean acceptsAny(CaseId id) {
        return accepted(id).stream().anyMatch(Double::isInfinite);
    }

    /** Whether a case would fail the gate by being a little slower than its threshold. */
    public boolean mayFail(CaseId id) {
        return !isReportOnly(id) && accepted(id).isEmpty();
    }

    /** The patterns that match none of these cases. */
    public List<Pattern> unused(List<CaseId> cases) {
        return Stream.concat(
                        Stream.concat(
                                        settings.all(Options.THRESHOLD_FOR).stream(),
                                        settings.all(Options.ACCEPT).stream())
                                .map(Map.Entry::getKey),
                        settings.all(Options.REPORT_ONLY).stream())
                .filter(pattern -> cases.stream().noneMatch(id -> matches(pattern, id)))
                .toList();
    }

    private static boolean matches(Pattern pattern, CaseId id) {
        return pattern.matcher(id.benchmark()).find()
                || pattern.matcher(Labels.of(id.benchmark(), id.params(), "")).find();
    }
}
