package dev.mark9.internal.run;

import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.fork.ForkFailed;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Side;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** The calibration of every JVM and set of JVM arguments in a plan. */
final class Calibrations {
    private final List<Calibration> all = new ArrayList<>();
    private final Map<List<Object>, Integer> indexes = new HashMap<>();
    private final Map<List<Object>, Failure> failures = new HashMap<>();

    /**
     * Calibrates. A side's own JVM and arguments must work; a benchmark whose own arguments do not fails alone.
     *
     * @throws BadInput if a side's JVM does not start, or is too old for its classes
     */
    Calibrations(Plan plan, Settings settings, Launcher launcher) {
        for (Case subject : plan.cases()) {
            Side side = subject.side();
            calibrate(side, side.jvmArgs(), () -> Calibration.ofSide(side, settings, launcher, Calibration.BRIEF));
            if (!settings.isInProcess() && !failures.containsKey(key(side, subject.jvmArgs()))) {
                try {
                    calibrate(
                            side,
                            subject.jvmArgs(),
                            () -> Calibration.of(side, subject.jvmArgs(), settings, launcher, Calibration.BRIEF));
                } catch (ForkFailed e) {
                    failures.put(key(side, subject.jvmArgs()), e.failure());
                }
            }
            checkVersion(subject, plan.classVersions().getOrDefault(side.label(), Map.of()));
        }
    }

    private void calibrate(Side side, List<String> jvmArgs, Supplier<Calibration> calibration) {
        if (!indexes.containsKey(key(side, jvmArgs))) {
            all.add(calibration.get());
            indexes.put(key(side, jvmArgs), all.size() - 1);
        }
    }

    private void checkVersion(Case subject, Map<String, Integer> versions) {
        Environment environment = of(subject).environment();
        int version = versions.getOrDefault(subject.definition().name(), 0);
        if (version > environment.classVersion()) {
            int release = version - 44;
            throw new BadInput(subject.definition().className() + " was compiled for Java " + release
                    + ", but its JVM is Java " + environment.javaVersion()
                    + ". Give a newer one with --jvm, or compile with a lower --release.");
        }
    }

    private static List<Object> key(Side side, List<String> jvmArgs) {
        return List.of(side.java(), jvmArgs);
    }

    int index(Case subject) {
        Integer own = indexes.get(key(subject.side(), subject.jvmArgs()));
        return own != null
                ? own
                : Objects.requireNonNull(
                        indexes.get(key(subject.side(), subject.side().jvmArgs())));
    }

    Calibration of(Case subject) {
        return all.get(index(subject));
    }

    /** Why a case's JVM does not start, if it does not. */
    Optional<Failure> failure(Case subject) {
        return Optional.ofNullable(failures.get(key(subject.side(), subject.jvmArgs())));
    }

    List<Environment> environments() {
        return all.stream().map(Calibration::environment).toList();
    }
}
