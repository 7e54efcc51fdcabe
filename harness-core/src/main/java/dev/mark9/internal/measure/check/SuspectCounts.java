package dev.mark9.internal.measure.check;

import dev.mark9.internal.common.data.Answers;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.data.Work;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the counts and the answers of a suspect and of its corrected copy say, before either is timed. */
public record SuspectCounts(Pitfall pitfall, Suspect suspect, Work original, Work corrected, Answers answers) {
    /** A call of more bytecodes has loops of its own, and the JIT neither folds it to a constant nor merges it with the next. */
    private static final double UNFOLDABLE = 5000;

    /** A call of more is far too long for the timer to matter. */
    private static final double LONG_CALL = 100_000;

    /** A call of fewer has too few branches for the processor to gain much by learning them. */
    private static final double FEW_BRANCHES = 1000;

    /** Work that differs by less than this factor is the same. */
    private static final double SAME_WORK = 1.15;

    /** Whether they show that the correction cannot change the figure, or would be no fair trial. */
    public boolean clear() {
        double ratio = (corrected.bytecodes() + 1) / (original.bytecodes() + 1);
        return switch (pitfall) {
            case UNUSED_RESULT -> isSmallPart();
            case CONSTANT_INPUT, MERGED_LOOP ->
                isSmallPart() || lines().allMatch(line -> line.inclusive() > UNFOLDABLE * line.runs());
            case SORTED_STATE, USED_UP_STATE -> answers == Answers.SAME && ratio < SAME_WORK;
            case SAME_INPUT -> original.bytecodes() < FEW_BRANCHES || Math.max(ratio, 1 / ratio) > SAME_WORK;
            case CALL_FIXTURE -> original.bytecodes() * suspect.original().operationsPerCall() > LONG_CALL;
            case GROWING_STATE, SHARED_JVM, UNAWAITED -> false;
        };
    }

    /** The suspect lines that have run. */
    private Stream<Work.Line> lines() {
        return original.methods().stream()
                .flatMap(method -> method.lines().stream()
                        .filter(line -> suspect.lines()
                                .getOrDefault(method.method(), Set.of())
                                .contains(line.line())));
    }

    private boolean isSmallPart() {
        return lines().mapToDouble(Work.Line::inclusive).sum() < pitfall.threshold / 10 * original.bytecodes();
    }

    /** A collection that is seen to grow without end is a finding, whatever it has done to the time so far. */
    public Optional<WarningData> finding() {
        return Optional.ofNullable(original.leak())
                .filter(leak -> pitfall == Pitfall.GROWING_STATE)
                .map(leak -> new WarningData(
                        pitfall.id.id(),
                        suspect.observation() + "; it held " + Units.bytes(leak.bytes()) + " more after each of "
                                + leak.calls() + " calls.",
                        pitfall.remedy,
                        Map.of("leakedBytes", leak.bytes())));
    }
}
