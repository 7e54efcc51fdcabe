package dev.mark9.internal.diagnose;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.WarningData;
import dev.mark9.internal.settings.WarningId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a diagnosis may look at.
 *
 * @param quietProbe the probe's quiet value as it is known now, or 0
 * @param alpha the chance that an interval may miss
 * @param precision the precision that was asked for, as a share
 * @param tolerance the widest interval that needs no warning, as a share
 */
public record Evidence(
        CaseInfo info,
        CaseData result,
        Environment environment,
        double quietProbe,
        double alpha,
        double precision,
        double tolerance) {

    /** Whether the machine's noise has been kept out of the figures, so that what is left is the benchmark's doing. */
    boolean calm() {
        return result.quietCore();
    }

    Optional<WarningData> warn(WarningId id, String message, String remedy, Map<String, Double> figures) {
        return Optional.of(new WarningData(id.id(), message, remedy, new TreeMap<>(figures)));
    }
}
