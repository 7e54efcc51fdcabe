package dev.mark9.internal.run;

import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.tally.Agenda;
import dev.mark9.internal.tally.Ledger;
import dev.mark9.internal.tally.Pass;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Measures a plan. Each round gives every unfinished heat one pass, in a new order, so that drift hits all alike. */
public final class Engine {
    private final Plan plan;
    private final Settings settings;
    private final Calibrations calibrations;

    public Engine(Plan plan, Settings settings, Calibrations calibrations) {
        this.plan = plan;
        this.settings = settings;
        this.calibrations = calibrations;
    }

    /**
     * The run as planned.
     *
     * @param classes a checksum of the classes on its class paths, or empty
     * @param resources the same of the other files
     */
    public Agenda agenda(RunHead head, String classes, String resources) {
        List<List<CaseHead>> heads = plan.heats().stream()
                .map(heat -> heat.cases().stream().map(this::head).toList())
                .toList();
        List<Unmatched> unmatched = Stream.concat(
                        plan.added().stream()
                                .map(each -> new Unmatched(each.definition().name(), each.params(), "added")),
                        plan.removed().stream()
                                .map(each -> new Unmatched(each.definition().name(), each.params(), "removed")))
                .toList();
        CRC32 suite = new CRC32();
        plan.suite()
                .flatMap(heat -> heat.cases().stream())
                .map(Case::label)
                .sorted()
                .forEach(label -> suite.update(label.getBytes(StandardCharsets.UTF_8)));
        return new Agenda(
                RunData.FORMAT_VERSION,
                head.of(settings.get(Options.SHARD), Long.toHexString(suite.getValue()), head.arguments()),
                settings.arguments(),
                calibrations.environments(),
                heads,
                unmatched,
                plan.suite().mapToInt(heat -> heat.cases().size() - 1).sum(),
                classes,
                resources,
                plan.differences().lines(),
                plan.differences().warnings());
    }

    private CaseHead head(Case subject) {
        int forks = subject.jmh()
                .filter(jmh -> settings.get(Options.JMH_ITERATIONS))
                .map(jmh -> Math.max(1, jmh.forks()))
                .orElse(0);
        return new CaseHead(
                subject.definition().name(),
                subject.params(),
                subject.side().label(),
                calibrations.index(subject),
                subject.operationsPerCall(),
                subject.definition().traits().ignoredWarnings(),
                subject.mode(),
                forks);
    }

    /**
     * Runs passes until the ledger wants no more, handing each to the journal first.
     *
     * @param clock nanoseconds, for the budget
     */
    public RunData run(Ledger ledger, Launcher launcher, LongSupplier clock, Console console, Consumer<Pass> journal) {
        Random random = new Random(ledger.agenda().run().seed());
        List<HeatRunner> runners = IntStream.range(0, plan.heats().size())
                .mapToObj(i -> new HeatRunner(i, plan, settings, calibrations))
                .toList();
        Progress progress = new Progress(ledger, console);
        Deque<Integer> round = new ArrayDeque<>();
        while (!round.isEmpty() || round.addAll(HeatRunner.shuffled(ledger.pending(), random))) {
            int heat = round.remove();
            progress.starting(heat);
            Pass pass = runners.get(heat)
                    .pass(ledger.running(heat), new HeatRunner.Context(launcher, random, clock, console));
            journal.accept(pass);
            ledger.add(pass);
            progress.ended(heat);
            if (!pass.failures().isEmpty() && !pass.unlinked() && settings.get(Options.FAIL_FAST)) {
                break;
            }
        }
        console.status("");
        return ledger.result();
    }
}
