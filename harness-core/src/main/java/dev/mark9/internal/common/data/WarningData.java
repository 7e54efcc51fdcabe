package dev.mark9.internal.common.data;

import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.result.Warning;
import java.util.Map;

/**
 * A warning.
 *
 * @param message what was seen
 * @param evidence the figures behind it, by name
 */
public record WarningData(String id, String message, String remedy, Map<String, Double> evidence) implements Warning {

    public static final WarningData ONE_FORK = new WarningData(
            WarningId.IMPRECISE.id(),
            "one fork cannot show how launches differ, so its interval is too narrow.",
            "Use three forks or more.",
            Map.of("forks", 1.0));

    @Override
    public String toString() {
        return id + ": " + message + " " + remedy;
    }

    /** The evidence of a warning for which the machine is to blame, and not the benchmark. */
    public static final String BUSY_SHARE = "busyShare";
}
