package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.Journal;
import dev.mark9.internal.output.store.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what a run learns: in memory, in a journal if there is a result file to write, and for {@code --until-decided}. */
final class RunLog {
    private final Settings settings;
    private final Console console;
    private final List<Event> events = new ArrayList<>();
    private volatile @Nullable RunState state;
    private volatile boolean stopped;
    private @Nullable Journal journal;
    private @Nullable Supplier<UndecidedPairs> undecided;

    RunLog(Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
    }

    void keepUndecidedIn(Supplier<UndecidedPairs> pairs) {
        undecided = pairs;
    }

    /** The state that a run starts from: a fresh one, that of an interrupted run, or that of an undecided comparison. */
    RunState begin(RunPlan planned, boolean timed) {
        Optional<Journal.Contents> earlier =
                timed && settings.get(Options.UNTIL_DECIDED) && !settings.get(Options.RESUME)
                        ? Objects.requireNonNull(undecided).get().read()
                        : Optional.empty();
        earlier.ifPresent(contents ->
                console.say("Going on after " + Units.count(contents.passes().size(), "pair") + "."));
        Optional<Path> file = settings.find(Options.JSON).filter(any -> timed);
        Journal.Contents start = file.map(result -> Resumption.start(result, planned, settings, console))
                .filter(resumed -> earlier.isEmpty())
                .orElse(new Journal.Contents(
                        planned, earlier.isPresent() ? earlier.get().events() : List.of()));
        file.ifPresent(result -> journal = new Journal(result, start.runPlan(), start.events(), console::say));
        events.clear();
        events.addAll(start.events());
        RunState begun = start.state();
        state = begun;
        return begun;
    }

    void add(Event event) {
        Shutdown.check();
        if (stopped) {
            throw new CancellationException("The run was stopped");
        }
        events.add(event);
        if (journal != null) {
            journal.append(event);
        }
    }

    void closeJournal() {
        if (journal != null) {
            journal.close();
        }
    }

    void stop() {
        stopped = true;
    }

    Optional<RunData> soFar() {
        return Optional.ofNullable(state).map(RunState::result);
    }

    boolean hasJournal() {
        return journal != null;
    }

    void save(RunData run) {
        settings.find(Options.JSON).ifPresent(file -> AtomicFile.write(file, out -> Json.write(run, out)));
        RunState ended = state;
        if (ended != null && undecided != null && UndecidedPairs.areWorthKeeping(run, settings)) {
            undecided.get().write(new Journal.Contents(ended.runPlan(), events));
        }
        if (journal != null && (run.complete() || !stopped)) {
            journal.delete();
        }
    }
}
