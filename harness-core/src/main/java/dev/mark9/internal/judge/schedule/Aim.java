package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Variance;

/** What a table's time is spent on. */
enum Aim {
    /** A precise figure for each case, as in {@code run}. */
    FIGURE(Command.RUN, 3),
    /** A verdict on each pair of sides, as in {@code compare}. */
    VERDICT(Command.COMPARE, 8);

    /** How many times a preset's precision an interval may be without a warning. */
    private static final double PRESET_SLACK = 4;

    /** The launches of real code differ by about 2.5%, and three of them often agree far better by luck. */
    private static final Variance USUAL_LAUNCHES = new Variance(0.025 * 0.025, 2);

    /** The command whose options the result file records. */
    final Command command;

    private final int usualPasses;

    Aim(Command command, int usualPasses) {
        this.command = command;
        this.usualPasses = usualPasses;
    }

    static Aim of(RunInfo run) {
        return run.isComparison() ? VERDICT : FIGURE;
    }

    /** The options, with the defaults that suit it. */
    Settings settle(Settings given) {
        return this == VERDICT ? given.inCompare() : given;
    }

    /** What a pass is likely to take, before any has been seen. */
    double guessPassSeconds(Settings settings) {
        return settings.get(Options.MAX_TIME).toNanos() / 1e9 / usualPasses;
    }

    /** The relative variance to expect of any case's forks. A verdict rests on that of its pairs instead. */
    Variance usualVariance(Settings settings) {
        return this == VERDICT || settings.isInProcess() ? Variance.UNKNOWN : USUAL_LAUNCHES;
    }

    /** The widest interval that is not {@code imprecise}. A precision that the user gave is a demand, and a preset's only a goal. */
    double tolerance(Settings settings) {
        return this == VERDICT
                ? Double.POSITIVE_INFINITY
                : settings.get(Options.PRECISION) * (settings.has(Options.PRECISION) ? 1 : PRESET_SLACK);
    }
}
