package dev.mark9.internal.judge.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import java.util.Map;
import java.util.Objects;

/**
 * One fork of each case of a group that is still running, or the failure that cut them short.
 *
 * @param group its index, which journals call {@code heat}
 * @param forks by the case's index in its group
 * @param seconds the time it took
 * @param oneAtATime why its forks ran one after another; empty if they did not
 * @param unlinked whether the failure is the old side's, and only because it lacks something that the benchmark uses
 * @param naturalBecause why the sides of a comparison did not compile by one plan; empty if they did
 */
public record Pass(
        @JsonProperty("heat") int group,
        Map<Integer, ForkData> forks,
        Map<Integer, Failure> failures,
        double seconds,
        String oneAtATime,
        boolean unlinked,
        String naturalBecause)
        implements Event {
    public Pass {
        oneAtATime = Objects.requireNonNullElse(oneAtATime, "");
        naturalBecause = Objects.requireNonNullElse(naturalBecause, "");
    }

    public Pass(int group, Map<Integer, ForkData> forks, Map<Integer, Failure> failures, double seconds) {
        this(group, forks, failures, seconds, "", false, "");
    }
}
