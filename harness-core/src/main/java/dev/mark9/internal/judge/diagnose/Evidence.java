package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.judge.noise.CaseNoise;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a diagnosis may look at.
 *
 * @param quietRatio as it is known now
 * @param alpha the chance that an interval may miss
 * @param precision the precision that was asked for, as a share
 * @param tolerance the widest interval that needs no warning, as a share
 * @param decided whether it is a side of a comparison that got its verdict, which allows for noise and for unequal launches
 * @param live whether it is a side of a live comparison
 * @param settings what the user has asked for, which a remedy must not advise again
 */
public record Evidence(
        CaseInfo info,
        CaseData result,
        Environment environment,
        QuietRatio quietRatio,
        double alpha,
        double precision,
        double tolerance,
        boolean decided,
        boolean live,

        Settings settings) {

    CaseNoise noise() {
        return new CaseNoise(result);
    }

    Optional<WarningData> warn(WarningId id, String message, String remedy, Map<String, Double> figures) {
        return Optional.of(new WarningData(id.id(), message, remedy, new TreeMap<>(figures)));
    }
}
