package dev.mark9.internal.judge.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Impact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that has happened in a run. Its plan and its events are all that its result comes from, and are what a journal holds. */
public sealed interface Event permits Pass, Event.Surveyed, Event.Admitted {
    /**
     * A group has been counted, or counted further.
     *
     * @param group its index
     * @param impact null unless it is a case of a comparison
     */
    record Surveyed(
            @JsonProperty("surveyed") int group, @Nullable Impact impact, Counted counted) implements Event {}

    /** Some groups are to be timed. */
    record Admitted(@JsonProperty("admitted") List<Integer> groups) implements Event {}
}
