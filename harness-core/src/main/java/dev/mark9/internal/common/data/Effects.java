package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a case differs from its baseline in other things than its time and its work.
 *
 * @param firstDifference where the answers differ, in words; empty unless they do
 * @param retained what an operation keeps alive; null unless that was seen on both sides
 * @param state likewise for the state after its set-up
 * @param leak null unless the new side has one, and the old has none
 * @param startup null unless both sides' was counted
 */
public record Effects(
        Answers answers,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String firstDifference,
        @Nullable Memory retained,
        @Nullable Memory state,
        @Nullable Leak leak,
        @Nullable Start startup) {
    public static final Effects NONE = of(Agreement.UNKNOWN);

    public Effects {
        answers = Objects.requireNonNullElse(answers, Answers.UNKNOWN);
        firstDifference = Objects.requireNonNullElse(firstDifference, "");
    }

    public static Effects of(Agreement agreement) {
        return new Effects(agreement.answers(), agreement.firstDifference(), null, null, null, null);
    }

    public static Effects of(@Nullable Start startup) {
        return new Effects(Answers.UNKNOWN, "", null, null, null, startup);
    }

    /**
     * A change in memory, on the heap and in direct buffers together.
     *
     * @param firm whether each side has had several forks, and all of one lie beyond all of the other
     * @param lines where it changed, the largest share first, each with its own change
     * @param classes likewise
     */
    public record Memory(
            double before,
            double after,
            double directBefore,
            double directAfter,
            boolean firm,
            List<Footprint.Line> lines,
            Map<String, Double> classes) {
        /** Whether it has grown by more than a share. */
        public boolean exceeds(double share) {
            return after > before * (1 + share);
        }
    }

    /**
     * A change in what happens only once.
     *
     * @param lines where the bytecodes changed, the largest share first
     */
    public record Start(
            int oldClasses, int newClasses, double oldBytecodes, double newBytecodes, List<WorkChange.Line> lines) {
        /** Less than this factor is what a library gains with any new feature. */
        private static final double MUCH = 1.5;

        private double before() {
            return Startup.effort(oldClasses, oldBytecodes);
        }

        private double after() {
            return Startup.effort(newClasses, newBytecodes);
        }

        /** The ratio of the times that it suggests. */
        public double ratio() {
            return (after() + 1) / (before() + 1);
        }

        public boolean hasGrownMuch() {
            return isLarge() && ratio() >= MUCH;
        }

        /** Whether it has grown or shrunk by enough to be worth a line in the report. */
        public boolean isLarge() {
            return Math.abs(after() - before()) >= Startup.NOTABLE
                    && Math.max(ratio(), 1 / ratio()) >= Impact.MORE_GROWTH;
        }
    }

    public boolean answersDiffer() {
        return answers == Answers.DIFFERENT;
    }

    public Stream<Memory> memories() {
        return Stream.of(retained, state).filter(Objects::nonNull);
    }

    /** Its start-up, if that has grown much. */
    public Optional<Start> grownStartup() {
        return Optional.ofNullable(startup).filter(Start::hasGrownMuch);
    }
}
