package dev.mark9.internal.app;

import dev.mark9.internal.data.Impact;
import dev.mark9.internal.data.RunInfo;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.impact.ImpactAnalysis;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.model.ComparisonGroup;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.settings.Option;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides whether a comparison may leave cases unmeasured, and finds those that it may.
 *
 * @param secondsLeft of the command's time limit
 */
record UnchangedCases(Settings settings, Console console, java.util.function.DoubleSupplier secondsLeft) {
    /** Whether the change can touch each case; nothing if all are to be measured. */
    List<Impact> find(Plan plan, RunInfo info, Set<Path> checkoutFiles, Workspace workspace) {
        boolean testOfGate = info.baseCommit().isEmpty() && plan.differences().isNone();
        if (!info.isComparison() || testOfGate || !isAllowed(settings, console)) {
            return List.of();
        }
        double reserve = secondsLeft.getAsDouble() / 2;
        List<Impact> impacts = new ArrayList<>();
        try (ImpactAnalysis analysis = new ImpactAnalysis(settings, workspace, checkoutFiles)) {
            for (ComparisonGroup group : plan.groups()) {
                console.status("[" + impacts.size() + "/" + plan.groups().size()
                        + "] Finding the cases that run changed code");
                impacts.add(
                        secondsLeft.getAsDouble() < reserve
                                ? new Impact(
                                        group.key(), "half of the time limit had gone before its turn to be checked")
                                : analysis.of(group));
            }
        }
        long unchanged = impacts.stream().filter(Impact::isNone).count();
        if (unchanged > 0) {
            console.progress("Unchanged: " + unchanged + " of " + Units.count(impacts.size(), "case") + ".");
        }
        return impacts;
    }

    /** If an option stands in the way unasked, the console is told which. */
    static boolean isAllowed(Settings settings, Console console) {
        if (settings.get(Options.MEASURE_ALL) || settings.isSmoke() || settings.isInProcess()) {
            return false;
        }
        Optional<Option<?>> needy = Stream.<Option<?>>of(Options.PROFILE, Options.FAIL_ON)
                .filter(settings::has)
                .findFirst();
        needy.ifPresent(
                option -> console.say("Unchanged cases are measured too, since " + option.flag() + " needs that."));
        return needy.isEmpty();
    }
}
