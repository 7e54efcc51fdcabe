package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.schedule.Triage;
import dev.mark9.internal.measure.launch.Console;
import java.util.Map;
import java.util.Objects;

/** Tells the user what a comparison is going to cost, and how far its counting has come. */
final class Forecast {
    private final RunState state;
    private final Triage triage;
    private final Console console;
    private int counted;

    Forecast(RunState state, Triage triage, Console console) {
        this.state = state;
        this.triage = triage;
        this.console = console;
    }

    void atStart() {
        RunPlan plan = state.runPlan();
        if (!plan.run().isComparison()
                || Objects.requireNonNullElse(plan.reach(), Map.of()).isEmpty()
                        != plan.groups().isEmpty()) {
            return;
        }
        String reach = plan.groups().size() + " of "
                + Units.count(plan.groups().size() + plan.impacts().size(), "case") + " can reach the change.";
        if (plan.groups().isEmpty()) {
            console.progress(reach);
        } else if (triage.wholeSeconds() <= triage.budgetSeconds()) {
            console.progress(reach + " That should take about " + Units.roughly(triage.wholeSeconds()) + " at most.");
        } else {
            console.progress(reach + " All would take about " + Units.roughly(triage.wholeSeconds())
                    + ", so the nearest get about " + Units.roughly(triage.budgetSeconds())
                    + ", and each change its best cases. --time-limit sets that time.");
        }
    }

    void before(Triage.Step step) {
        if (step.action() == Triage.Action.COUNT) {
            console.status("[" + counted + "/" + state.runPlan().groups().size() + "] Counting the work");
            counted += step.groups().size();
        } else if (step.groups().size() > 1 && counted > Triage.SURE_CASES) {
            console.progress(triage.runners() + " of the " + Units.count(counted, "case")
                    + " counted so far run the change. Timing the best "
                    + step.groups().size() + ".");
        }
    }
}
