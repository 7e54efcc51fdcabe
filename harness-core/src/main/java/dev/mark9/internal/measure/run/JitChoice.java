package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides whether the two sides of a case can compile by one plan. */
final class JitChoice {
    /** Arguments that steer the compilers, or that name a file which may. Those of tier 0 only say when the interpreter profiles. */
    private static final Pattern JIT_FLAG = Pattern.compile(
            "-X(int|comp|batch|mixed)|-XX:[+-]?\\w*(Tier(?!0)|Compil|Inlin|JVMCI|OnStackReplace|Interpreter).*|-XX:(Flags|VMOptionsFile)=.*|@.*");

    private JitChoice() {}

    /** Why they compile naturally, as a clause; empty if they are matched. */
    static Optional<String> whyNatural(ComparisonGroup group, Settings settings, Calibrations calibrations) {
        if (settings.get(Options.JIT) == Jit.NATURAL) {
            return Optional.of(Options.JIT.flag() + " natural was given");
        } else if (settings.isSmoke() || settings.isInProcess()) {
            return Optional.of(settings.isSmoke() ? "a smoke run measures nothing" : "there are no forks");
        } else if (group.cases().stream()
                        .map(each -> calibrations.of(each).environment().jvm().javaHome())
                        .distinct()
                        .count()
                > 1) {
            return Optional.of("the sides have different JVMs");
        }
        return group.cases().stream()
                .flatMap(subject -> SamplingStrategies.whyNotMatched(subject, settings)
                        .or(() -> whyNoPlan(subject, calibrations.of(subject).environment()))
                        .stream())
                .findFirst();
    }

    private static Optional<String> whyNoPlan(Case subject, Environment environment) {
        if (!Jvms.isHotSpot(environment.jvm().vmName())) {
            return Optional.of("the JVM is not HotSpot");
        }
        return subject.jvmArgs().stream()
                .filter(JIT_FLAG.asMatchPredicate())
                .findFirst()
                .map(flag -> "the JVM is given " + Secrets.inArgument(flag));
    }

    /**
     * Checks that a demand for matched compilation can be met.
     *
     * @throws BadInput if it was asked for by name, and suits no case
     */
    static void checkDemand(Plan plan, Settings settings, Calibrations calibrations) {
        List<String> reasons = plan.groups().stream()
                .flatMap(group -> whyNatural(group, settings, calibrations).stream())
                .toList();
        if (settings.has(Options.JIT)
                && settings.get(Options.JIT) == Jit.MATCHED
                && !reasons.isEmpty()
                && reasons.size() == plan.groups().size()) {
            throw new BadInput("--jit matched suits none of these cases. The first has to compile naturally, because "
                    + reasons.get(0) + ".");
        }
    }
}
