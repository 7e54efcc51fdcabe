package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Variance;
import dev.mark9.internal.judge.noise.CaseNoise;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * How far each case's launches have differed in a machine's earlier runs. A run's few forks can all settle at one level of a
 * case that is known to have several.
 *
 * @param variances relative ones, by a checksum of the case, its mode and its JVM
 */
public record LaunchRecord(Map<String, Variance> variances) {
    public static final LaunchRecord NONE = new LaunchRecord(Map.of());

    /** One wild fork must not make later runs {@code imprecise}, so a run counts with this standard deviation at most. */
    private static final double MAX_SD = 0.06;

    /** What is left of a run's weight after each later run, since the code may have changed. */
    private static final double KEPT = 0.75;

    public Variance of(CaseId id, ModeData mode, Environment environment) {
        return variances.getOrDefault(key(id, mode, environment), Variance.UNKNOWN);
    }

    private static String key(CaseId id, ModeData mode, Environment environment) {
        return Integer.toHexString((id.label() + mode + environment.jvm()).hashCode());
    }

    /** With a run's forks added, unless the host may have made them differ. */
    LaunchRecord after(RunData run) {
        Map<String, Variance> all = new LinkedHashMap<>(variances);
        for (CaseData result : run.results()) {
            if (result.usedForks().size() > 2 && !CaseNoise.wasBusySpell(result.forks())) {
                String key = key(result.id(), result.mode(), run.environmentOf(result));
                Variance earlier = Objects.requireNonNullElse(all.remove(key), Variance.UNKNOWN);
                double[] times = Stats.of(result.used(), result.choice()::time);
                double sd = Math.min(MAX_SD, Stats.cv(times));
                all.put(
                        key,
                        new Variance(sd * sd, times.length - 1)
                                .pooled(new Variance(earlier.value(), KEPT * earlier.degrees())));
            }
        }
        return new LaunchRecord(Drift.newest(all));
    }
}
