package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.WarningData;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs every check on a case. */
public final class Diagnosis {
    private static final List<Function<Evidence, Optional<WarningData>>> CHECKS = List.of(
            CostChecks::eliminated,
            // A backlog makes the cost rise, and no fixture mends that.
            evidence -> TimingChecks.overloaded(evidence).or(() -> SteadinessChecks.noSteadyState(evidence)),
            SteadinessChecks::levelShift,
            SteadinessChecks::multimodal,
            SteadinessChecks::forksDisagree,
            CostChecks::gcHeavy,
            NoiseChecks::noisyMachine,
            TimingChecks::timerBound,
            NoiseChecks::imprecise);

    private Diagnosis() {}

    public static List<WarningData> of(Evidence evidence) {
        return Stream.concat(
                        CHECKS.stream().flatMap(check -> check.apply(evidence).stream()),
                        EnvironmentChecks.of(evidence.environment()).stream())
                .filter(note -> !evidence.info().ignoredWarnings().contains(note.id()))
                .toList();
    }
}
