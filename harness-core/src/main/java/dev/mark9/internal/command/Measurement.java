package dev.mark9.internal.command;

import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.fork.ForkCommand;
import dev.mark9.internal.fork.Launcher;
import dev.mark9.internal.fork.Workspace;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.run.Engine;
import dev.mark9.internal.run.MachineLock;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Option;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.AtomicFile;
import dev.mark9.internal.store.Journal;
import dev.mark9.internal.store.Json;
import dev.mark9.internal.tally.Ledger;
import dev.mark9.internal.tally.Pass;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One measurement from lock to result, journalled if there is a result file to write. */
public final class Measurement {
    private final Settings settings;
    private final Console console;
    private volatile @Nullable Ledger ledger;
    private volatile boolean stopped;
    private @Nullable Journal journal;

    public Measurement(Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
    }

    /** Measures. The caller then writes the result with {@link #save}. */
    @SuppressWarnings("try")
    public RunData run(Plan plan, RunHead head) {
        checkInProcess(plan);
        ForkCommand.OPTION_VARIABLES.stream()
                .filter(name -> System.getenv(name) != null && !settings.isInProcess())
                .forEach(
                        name -> console.say(name + " is not passed on to forks; give their arguments with --jvm-arg."));
        try (MachineLock lock = MachineLock.acquire(settings, console);
                Workspace workspace = new Workspace()) {
            Engine engine =
                    new Engine(plan, settings, head, Launcher.of(settings, workspace), System::nanoTime, console);
            ledger = engine.ledger();
            journal = settings.find(Options.JSON)
                    .map(file -> new Journal(file, engine.ledger().agenda(), List.of(), console::say))
                    .orElse(null);
            return engine.run(this::record);
        } finally {
            if (journal != null) {
                journal.close();
            }
        }
    }

    private void checkInProcess(Plan plan) {
        if (!settings.isInProcess()) {
            return;
        }
        for (Option<?> option : List.of(
                Options.JVM,
                Options.JVM_ARG,
                Options.OLD_JVM,
                Options.NEW_JVM,
                Options.OLD_JVM_ARG,
                Options.NEW_JVM_ARG)) {
            if (settings.has(option)) {
                throw new BadInput(
                        option.flag() + " needs forks, but --forks 0 runs in this JVM. Leave one of them out.");
            }
        }
        if (plan.cases().stream()
                .anyMatch(each -> !each.definition().traits().jvmArgs().isEmpty())) {
            console.say("In-process, benchmarks do not get the JVM arguments that they ask for.");
        }
    }

    private void record(Pass pass) {
        if (!pass.failures().isEmpty()) {
            // Ctrl-C reaches the forks a moment before this JVM's shutdown begins, and their end is then no failure.
            LockSupport.parkNanos(100_000_000);
        }
        if (stopped) {
            throw new CancellationException("The run was stopped");
        }
        if (journal != null) {
            journal.append(pass);
        }
    }

    /** Stops recording, from any thread, and gives what has been measured so far. */
    public Optional<RunData> stop() {
        stopped = true;
        return Optional.ofNullable(ledger).map(Ledger::result);
    }

    /** Writes the result file, if one was asked for, and only then drops the journal. */
    public void save(RunData run) {
        settings.find(Options.JSON).ifPresent(file -> AtomicFile.write(file, out -> Json.write(run, out)));
        if (journal != null && run.complete()) {
            journal.delete();
        }
    }
}
