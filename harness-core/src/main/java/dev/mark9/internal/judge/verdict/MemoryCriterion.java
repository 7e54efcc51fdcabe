package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.Optional;
import java.util.stream.Stream;

/** A case that keeps more memory, in an operation or in its state, fails under {@code --retained-threshold}. */
public record MemoryCriterion(Settings settings) implements Criterion {
    public boolean gates() {
        return settings.has(Options.RETAINED_THRESHOLD);
    }

    /** The changes that are past the threshold, firmly or not. */
    public Stream<Effects.Memory> past(Effects effects) {
        return effects.memories().filter(memory -> gates() && memory.exceeds(settings.get(Options.RETAINED_THRESHOLD)));
    }

    @Override
    public Optional<String> regression(ComparisonData comparison) {
        return past(comparison.effects())
                .filter(Effects.Memory::firm)
                .findFirst()
                .map(memory -> "keeps more memory than --retained-threshold allows: " + Units.bytes(memory.before())
                        + " to " + Units.bytes(memory.after()));
    }

    @Override
    public Optional<String> unjudged(ComparisonData comparison) {
        if (gates()
                && comparison.effects().memories().count() < 2
                && !comparison.params().containsKey(ModeData.MEMBER_PARAM)
                && !comparison.id().isStartup()) {
            return Optional.of("has no figure for the memory that it keeps, which --retained-threshold needs");
        }
        return past(comparison.effects())
                .findFirst()
                .map(memory -> "may keep more memory, " + Units.bytes(memory.before()) + " to "
                        + Units.bytes(memory.after()) + ", but that does not repeat");
    }
}
