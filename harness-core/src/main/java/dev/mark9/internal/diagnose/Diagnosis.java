package dev.mark9.internal.diagnose;

import dev.mark9.internal.data.Note;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs every check on a case. */
public final class Diagnosis {
    private static final List<Function<Evidence, Optional<Note>>> CHECKS = List.of(
            CostChecks::eliminated,
            SteadinessChecks::noSteadyState,
            SteadinessChecks::levelShift,
            SteadinessChecks::multimodal,
            SteadinessChecks::forksDisagree,
            CostChecks::gcHeavy,
            CostChecks::noisyMachine,
            CostChecks::timerBound,
            CostChecks::imprecise);

    private Diagnosis() {}

    public static List<Note> of(Evidence evidence) {
        return Stream.concat(
                        CHECKS.stream().flatMap(check -> check.apply(evidence).stream()),
                        EnvironmentChecks.of(evidence.environment()).stream())
                .filter(note -> !evidence.head().ignoredWarnings().contains(note.id()))
                .toList();
    }
}
