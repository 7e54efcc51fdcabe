package dev.mark9.internal.define.model;

import dev.mark9.Mode;
import dev.mark9.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The modes and threads that a benchmark asks for.
 *
 * @param unit empty for whichever suits
 * @param threads counts, which may be {@link Threads#CORES}, and are rounded up to whole groups
 * @param shares for each of its methods, the threads in one group
 * @param unsupported why it cannot be measured as it asks; empty if it can
 */
public record ModeSettings(
        List<Mode> modes,
        String unit,
        List<Integer> threads,
        List<Integer> shares,
        int calls,
        Optional<Duration> timeout,
        String unsupported) {
    public static final ModeSettings PLAIN =
            new ModeSettings(List.of(Mode.TIME), "", List.of(1), List.of(1), 1, Optional.empty(), "");

    public int groupSize() {
        return shares.stream().mapToInt(Integer::intValue).sum();
    }
}
