package dev.mark9.internal.run;

import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Traits;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.tally.Agenda;
import dev.mark9.internal.tally.Ledger;
import dev.mark9.internal.tally.Pass;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures a plan. Each round gives every unfinished heat one pass, in a new order, so that drift hits all alike. */
public final class Engine {
    private final Plan plan;
    private final Settings settings;
    private final Launcher launcher;
    private final LongSupplier clock;
    private final Console console;
    private final Calibrations calibrations;
    private final Ledger ledger;

    /**
     * Calibrates the plan's JVMs.
     *
     * @param clock nanoseconds, for the budget
     */
    public Engine(Plan plan, Settings settings, RunHead head, Launcher launcher, LongSupplier clock, Console console) {
        this.plan = plan;
        this.settings = settings;
        this.launcher = launcher;
        this.clock = clock;
        this.console = console;
        console.status("Calibrating");
        calibrations = new Calibrations(plan, settings, launcher);
        List<List<CaseHead>> heads = plan.heats().stream()
                .map(heat -> heat.cases().stream().map(this::head).toList())
                .toList();
        List<Unmatched> unmatched = Stream.concat(
                        plan.added().stream()
                                .map(each -> new Unmatched(each.definition().name(), each.params(), "added")),
                        plan.removed().stream()
                                .map(each -> new Unmatched(each.definition().name(), each.params(), "removed")))
                .toList();
        ledger = new Ledger(new Agenda(
                RunData.FORMAT_VERSION, head, settings.arguments(), calibrations.environments(), heads, unmatched));
    }

    private CaseHead head(Case subject) {
        Traits traits = subject.definition().traits();
        return new CaseHead(
                subject.definition().name(),
                subject.params(),
                subject.side().label(),
                calibrations.index(subject),
                traits.operationsPerCall(),
                traits.ignoredWarnings());
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Runs passes until the ledger wants no more, handing each to the journal first. */
    public RunData run(Consumer<Pass> journal) {
        Random random = new Random(ledger.agenda().run().seed());
        List<HeatRunner> runners = IntStream.range(0, plan.heats().size())
                .mapToObj(i -> new HeatRunner(i, plan.heats().get(i), settings, calibrations))
                .toList();
        Progress progress = new Progress(ledger, console);
        for (List<Integer> pending = ledger.pending(); !pending.isEmpty(); pending = ledger.pending()) {
            for (int heat : HeatRunner.shuffled(pending, random)) {
                progress.starting(heat);
                Pass pass = runners.get(heat).pass(ledger.running(heat), launcher, random, clock, console);
                journal.accept(pass);
                ledger.add(pass);
                progress.ended(heat);
            }
        }
        console.status("");
        return ledger.result();
    }
}
