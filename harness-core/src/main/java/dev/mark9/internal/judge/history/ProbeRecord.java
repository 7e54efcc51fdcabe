package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.judge.noise.RecentLevels;
import dev.mark9.internal.judge.noise.SlopeEvidence;
import dev.mark9.internal.judge.noise.UsualClock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * What the probe has shown in a machine's earlier runs, and one run may be too short or too busy to show.
 *
 * @param quietLevels by a checksum of the JVM and its arguments
 * @param slopes by {@link UsualClock#key}
 */
public record ProbeRecord(Map<String, RecentLevels> quietLevels, Map<String, SlopeEvidence> slopes) {
    public static final ProbeRecord NONE = new ProbeRecord(Map.of(), Map.of());

    /** The lowest reading that the latest runs of this JVM took for that of a quiet core. */
    public OptionalDouble quietLevel(Environment environment) {
        return quietLevels.getOrDefault(key(environment), RecentLevels.NONE).lowest();
    }

    private static String key(Environment environment) {
        return Integer.toHexString(environment.jvm().toString().hashCode());
    }

    ProbeRecord after(RunData run) {
        Map<String, RecentLevels> levels = new LinkedHashMap<>(quietLevels);
        for (Environment environment : run.environments()) {
            List<ForkData> own = run.results().stream()
                    .filter(result -> run.environmentOf(result).equals(environment))
                    .flatMap(result -> result.forks().stream())
                    .toList();
            String key = key(environment);
            levels.put(
                    key,
                    Objects.requireNonNullElse(levels.remove(key), RecentLevels.NONE)
                            .after(own));
        }
        Map<String, SlopeEvidence> seen = new LinkedHashMap<>(slopes);
        for (CaseData result : run.results()) {
            if (result.choice().clock() != null) {
                String key = UsualClock.key(result.id());
                seen.put(
                        key,
                        SlopeEvidence.of(result.used())
                                .after(Objects.requireNonNullElse(seen.remove(key), SlopeEvidence.NONE)));
            }
        }
        return new ProbeRecord(Drift.newest(levels), Drift.newest(seen));
    }
}
