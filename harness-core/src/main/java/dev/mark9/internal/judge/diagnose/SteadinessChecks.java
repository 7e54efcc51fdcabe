package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.Distribution;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Anova;
import dev.mark9.internal.common.stats.Density;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Warnings that a benchmark has no one level. The machine moves levels too, so each asks that the effect repeat across
 * forks or be larger than noise has been seen to cause.
 */
final class SteadinessChecks {
    private static final double DRIFT = 1.1;
    private static final double STEP = 1.15;
    /** What one fork's word is taken for: on a quiet core, and on one that may have been busy. */
    private static final double LONE_QUIET = 1.5;

    private static final double LONE_BUSY = 2.5;
    private static final double MVALUE = 3.2;
    private static final double MODE_GAP = 1.15;
    private static final double DISTINCT = 0.001;

    /** The gap between launches that is worth a warning, in units of the precision: where two or more settle at each level, and where one strays. */
    private static final int LEVELS_APART = 5;

    private static final int STRAY_APART = 12;

    private SteadinessChecks() {}

    static Optional<WarningData> noSteadyState(Evidence evidence) {
        List<ForkData> forks = evidence.result().forks();
        String remedy = "Reset the state in a fixture, so that every call does the same work.";
        List<ForkData> growing = matching(forks, fork -> fork.trend().retainedBytes() > 0);
        if (2 * growing.size() > forks.size()) {
            double bytes =
                    Stats.median(Stats.of(growing, fork -> (double) fork.trend().retainedBytes()));
            return evidence.warn(
                    WarningId.NO_STEADY_STATE,
                    "what it allocates stays alive (" + Units.bytes(bytes)
                            + " in one fork), so its cost depends on how long it runs.",
                    remedy,
                    Map.of("retainedBytes", bytes));
        }
        List<ForkData> rising = matching(forks, fork -> fork.trend().drift() >= DRIFT);
        // A fall that has ended is only a slow warm-up.
        List<ForkData> falling = matching(
                forks,
                fork -> fork.trend().drift() <= 1 / DRIFT && !fork.progress().steady());
        for (List<ForkData> moving : List.of(rising, falling)) {
            if (2 * moving.size() >= forks.size()
                    && convinces(moving, fork -> fork.trend().drift())) {
                double drift =
                        Stats.median(Stats.of(moving, fork -> fork.trend().drift()));
                return evidence.warn(
                        WarningId.NO_STEADY_STATE,
                        "the cost kept " + (drift > 1 ? "rising" : "falling") + " as it ran (" + Units.change(drift)
                                + ", in " + moving.size() + " of " + Units.count(forks.size(), "fork") + ").",
                        drift > 1
                                ? remedy
                                : "Raise --warmup or --max-time; if it still falls, reset the state in a fixture.",
                        Map.of("drift", drift, "forks", (double) moving.size()));
            }
        }
        List<ForkData> faulting = matching(
                evidence.result().used(),
                fork -> !fork.progress().steady() && fork.taints().kept().contains(Taint.PAGE_FAULTS.id()));
        if (!faulting.isEmpty()) {
            return evidence.warn(
                    WarningId.NO_STEADY_STATE,
                    "its heap was still taking new pages when the wait for that ran out, so it may get faster yet.",
                    "Raise --max-time, or give the JVM equal -Xms and -Xmx, and -XX:+AlwaysPreTouch.",
                    Map.of("forks", (double) faulting.size()));
        }
        if (evidence.result().used().stream()
                .allMatch(fork -> !fork.progress().steady() && fork.trend().compiling())) {
            return evidence.warn(
                    WarningId.NO_STEADY_STATE,
                    "the compiler was still at work when the budget ran out, so it may get faster yet.",
                    "Raise --max-time or --warmup.",
                    Map.of("forks", (double) evidence.result().used().size()));
        }
        return Optional.empty();
    }

    static Optional<WarningData> levelShift(Evidence evidence) {
        List<ForkData> forks = evidence.result().forks();
        for (int direction : new int[] {1, -1}) {
            List<ForkData> stepping = matching(
                    forks,
                    fork -> direction * Math.log(fork.trend().step())
                            >= Math.log(CaseNoise.isDenoised(fork) ? STEP : LONE_BUSY));
            boolean repeated = stepping.size() >= 2 && 2 * stepping.size() >= forks.size();
            if (repeated
                    || stepping.stream()
                            .anyMatch(fork -> isLarge(fork, fork.trend().step()))) {
                double step =
                        Stats.median(Stats.of(stepping, fork -> fork.trend().step()));
                double seconds =
                        Stats.median(Stats.of(stepping, fork -> fork.trend().stepSeconds()));
                return evidence.warn(
                        WarningId.LEVEL_SHIFT,
                        "the cost stepped by " + Units.change(step) + " about " + Units.time(seconds * 1e9, 2)
                                + " into " + stepping.size() + " of " + Units.count(forks.size(), "fork") + ".",
                        "Look for state that changes as it runs, or a recompilation; --warmup past that point measures the later level alone.",
                        Map.of("step", step, "seconds", seconds, "forks", (double) stepping.size()));
            }
        }
        return Optional.empty();
    }

    static Optional<WarningData> multimodal(Evidence evidence) {
        List<ForkData> forks = evidence.result().used();
        List<ForkData> split = matching(forks, fork -> {
            List<Density.Peak> peaks = fork.distribution().peaks();
            return fork.distribution().summary().count() >= 30
                    && (fork.distribution().mvalue() >= MVALUE
                            || peaks.stream()
                                            .filter(peak -> peak.share() >= 0.25)
                                            .count()
                                    >= 2)
                    && peaks.get(peaks.size() - 1).value() / peaks.get(0).value()
                            >= (CaseNoise.isDenoised(fork) ? MODE_GAP : LONE_BUSY);
        });
        if (2 * split.size() <= forks.size()) {
            return Optional.empty();
        }
        Distribution example = split.get(0).distribution();
        return evidence.warn(
                WarningId.MULTIMODAL,
                "within one JVM it alternates between "
                        + example.peaks().stream()
                                .map(peak -> Units.time(peak.value()) + " (" + Units.percent(peak.share()) + ")")
                                .collect(Collectors.joining(" and "))
                        + "; the figure is their mean.",
                "If the states are different inputs or phases, measure each alone.",
                Map.of("mvalue", example.mvalue(), "modes", (double)
                        example.peaks().size()));
    }

    static Optional<WarningData> forksDisagree(Evidence evidence) {
        List<ForkData> forks = evidence.result().used();
        // Where the probe cannot run, as with the JIT off, steadiness within every fork has to vouch for the machine.
        boolean unprobed = !evidence.noise().isProbed();
        if (forks.size() < 3
                || evidence.decided()
                || !(evidence.noise().isDenoised() || unprobed)
                || evidence.environment().inProcess()) {
            return Optional.empty();
        }
        ForkChoice choice = evidence.result().choice();
        List<Anova.Batch> batches = forks.stream()
                .map(fork -> new Anova.Batch(
                        fork.distribution().blockNs().length,
                        choice.time(fork),
                        Stats.sd(fork.distribution().blockNs())))
                .toList();
        Anova variance = Anova.of(batches);
        // Smaller gaps are usual in real code, and the interval tells of them.
        double[] sorted = Arrays.stream(Stats.of(forks, choice::time)).sorted().toArray();
        boolean repeated = sorted[sorted.length - 2] / sorted[1] - 1 > LEVELS_APART * evidence.precision();
        double matters = (repeated ? LEVELS_APART : STRAY_APART) * evidence.precision();
        List<double[]> levels = levels(sorted, 2 * evidence.precision());
        double gap = Stats.mean(levels.get(levels.size() - 1)) / Stats.mean(levels.get(0)) - 1;
        // The processor's clock changes between launches too, and the gap has to remain when that is taken out.
        DoubleSummaryStatistics paced = forks.stream()
                .mapToDouble(fork -> ClockSpeed.inCycles(fork.times().timeNs(), fork))
                .summaryStatistics();
        if (variance.p() > DISTINCT
                || variance.between() < (unprobed ? 25 : 2) * variance.within()
                || Math.min(gap, paced.getMax() / paced.getMin() - 1) <= matters) {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.FORKS_DISAGREE,
                "launches settle at different levels: "
                        + levels.stream()
                                .map(level -> Units.time(Stats.mean(level)) + " (" + level.length + " of "
                                        + forks.size() + ")")
                                .collect(Collectors.joining(", "))
                        + ".",
                "The JIT or the memory layout differs between launches. More --forks average it"
                        + (evidence.settings().get(Options.VERBOSE) ? "." : "; --verbose shows each."),
                Map.of(
                        "gap",
                        gap,
                        "levels",
                        (double) levels.size(),
                        "sdBetweenNs",
                        Math.sqrt(variance.between()),
                        "sdWithinNs",
                        Math.sqrt(variance.within())));
    }

    /** Groups ascending values so that each group spans no more than a share of its least. */
    private static List<double[]> levels(double[] sorted, double span) {
        List<double[]> levels = new ArrayList<>();
        for (int from = 0, to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || sorted[to] > sorted[from] * (1 + span)) {
                levels.add(Arrays.copyOfRange(sorted, from, to));
                from = to;
            }
        }
        return levels;
    }

    private static boolean convinces(List<ForkData> forks, ToDoubleFunction<ForkData> ratio) {
        return forks.size() >= 3
                || forks.stream().filter(CaseNoise::isDenoised).count() >= 2
                || forks.stream().anyMatch(fork -> isLarge(fork, ratio.applyAsDouble(fork)));
    }

    private static boolean isLarge(ForkData fork, double ratio) {
        return Math.abs(Math.log(ratio)) >= Math.log(CaseNoise.isDenoised(fork) ? LONE_QUIET : LONE_BUSY);
    }

    private static List<ForkData> matching(List<ForkData> forks, Predicate<ForkData> test) {
        return forks.stream().filter(test).toList();
    }
}
