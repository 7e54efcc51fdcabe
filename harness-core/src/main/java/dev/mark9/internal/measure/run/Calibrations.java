package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The calibration of every JVM and set of JVM arguments in a plan. */
public final class Calibrations {
    private final Settings settings;
    private final List<Calibration> all = new ArrayList<>();
    private final Map<Key, Integer> indexes = new HashMap<>();
    private final Map<Key, Failure> failures = new HashMap<>();

    /**
     * Calibrates. A side's own JVM and arguments must work; a benchmark whose own arguments do not fails alone.
     *
     * @param known calibrations from earlier runs, to which it adds
     * @throws BadInput if a side's JVM does not start, or is too old for its classes
     */
    public Calibrations(Plan plan, Settings settings, Launcher launcher, Map<Key, Calibration> known) {
        this.settings = settings;
        // A run with nothing to measure still says where it ran.
        plan.anySide().ifPresent(side -> calibrateSide(known, side, launcher));
        for (Case subject : plan.cases()) {
            Side side = subject.side();
            calibrateSide(known, side, launcher);
            Key own = key(side, subject.jvmArgs(), settings);
            if (!settings.isInProcess() && !failures.containsKey(own)) {
                try {
                    enter(
                            own,
                            known.computeIfAbsent(
                                    own,
                                    absent -> Calibration.of(
                                            side, subject.jvmArgs(), settings, launcher, Calibration.brief(settings))));
                } catch (ForkFailed e) {
                    failures.put(own, e.failure());
                }
            }
            checkVersion(subject, plan.classVersions().getOrDefault(side.label(), Map.of()));
        }
    }

    /** One side's calibration, made now unless it is known. */
    public static Calibration cached(Map<Key, Calibration> known, Side side, Settings settings, Launcher launcher) {
        return known.computeIfAbsent(
                key(side, side.jvmArgs(), settings),
                key -> Calibration.ofSide(side, settings, launcher, Calibration.brief(settings)));
    }

    private void calibrateSide(Map<Key, Calibration> known, Side side, Launcher launcher) {
        enter(key(side, side.jvmArgs(), settings), cached(known, side, settings, launcher));
    }

    private void enter(Key key, Calibration calibration) {
        if (!indexes.containsKey(key)) {
            // Other runs in this JVM share the calibration, but not what the probe learns from this one's forks.
            all.add(new Calibration(
                    calibration.environment(), calibration.quiet().copy(), calibration.emptyLoop()));
            indexes.put(key, all.size() - 1);
        }
    }

    private void checkVersion(Case subject, Map<String, Integer> versions) {
        Environment environment = of(subject).environment();
        int version = versions.getOrDefault(subject.definition().name(), 0);
        if (version > environment.jvm().classVersion()) {
            int release = version - 44;
            throw new BadInput(subject.definition().className() + " was compiled for Java " + release
                    + ", but its JVM is Java " + environment.jvm().javaVersion()
                    + ". Give a newer one with --jvm, or compile with a lower --release.");
        }
    }

    /** All that a calibration depends on. */
    public record Key(Path java, List<String> jvmArgs, boolean inProcess, boolean smoke, boolean plainSink, int jobs) {}

    private static Key key(Side side, List<String> jvmArgs, Settings settings) {
        return new Key(
                side.java(),
                jvmArgs,
                settings.isInProcess(),
                settings.isSmoke(),
                settings.get(Options.NO_COMPILER_BLACKHOLES),
                settings.get(Options.JOBS));
    }

    int index(Case subject) {
        Integer own = indexes.get(key(subject.side(), subject.jvmArgs(), settings));
        return own != null
                ? own
                : Objects.requireNonNull(
                        indexes.get(key(subject.side(), subject.side().jvmArgs(), settings)));
    }

    public Calibration of(Case subject) {
        return all.get(index(subject));
    }

    /** Why a case cannot run at all, if it cannot. */
    Optional<Failure> failure(Case subject) {
        String unsupported = subject.definition().traits().modeSettings().unsupported();
        return unsupported.isEmpty()
                ? Optional.ofNullable(failures.get(key(subject.side(), subject.jvmArgs(), settings)))
                : Optional.of(new Failure(unsupported, "", ""));
    }

    List<Environment> environments() {
        return all.stream().map(Calibration::environment).toList();
    }
}
