package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.QuietLevel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The probe's quiet level in a JVM's latest runs.
 *
 * @param levels the lowest that each run found, the newest first
 */
public record RecentLevels(List<QuietLevel> levels) {
    public static final RecentLevels NONE = new RecentLevels(List.of());

    /** A quiet level that so many runs in a row have not met may be out of date. */
    private static final int RUNS = 3;

    /** With another run's forks. A run without the probe changes nothing. */
    public RecentLevels after(List<ForkData> forks) {
        Optional<QuietLevel> lowest = forks.stream()
                .map(fork -> fork.core().quietProbe())
                .filter(Probe::ran)
                .min(Comparator.comparingDouble(QuietLevel::ratio));
        return new RecentLevels(
                Stream.concat(lowest.stream(), levels.stream()).limit(RUNS).toList());
    }

    /** The lowest reading that any of the runs took for that of a quiet core. */
    public OptionalDouble lowest() {
        return levels.stream()
                .filter(Probe::isKnown)
                .mapToDouble(QuietLevel::ratio)
                .min();
    }
}
