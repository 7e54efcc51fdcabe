package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Runs the passes that a run's state asks for, one in each lane at a time, until it wants no more or the time is up. */
public final class PassLoop {

    private final RunState state;
    private final Function<Integer, GroupRunner> newRunner;
    private final Map<Integer, GroupRunner> runners = new HashMap<>();
    private final Settings settings;
    private final LongSupplier clock;
    private final Console console;
    private final Random random;
    private final Progress progress;
    private final Set<Integer> busy = new HashSet<>();

    private boolean failed;

    private record Done(Pass pass, Launcher lane) {}

    PassLoop(
            RunState state,
            Function<Integer, GroupRunner> newRunner,
            Settings settings,
            LongSupplier clock,
            Console console) {
        this.state = state;
        this.newRunner = newRunner;
        this.settings = settings;
        this.clock = clock;
        this.console = console;
        random = new Random(state.runPlan().run().seed());
        progress = new Progress(state, console);
    }

    /** Whether the run must end, because a case has failed under {@code --fail-fast} or the time is up. */
    public boolean hasEnded() {
        return failed || state.isClosed();
    }

    /** Times the groups that have been admitted, and hands each pass to the journal first. It may be called again for more. */
    public void run(List<Launcher> lanes, Consumer<Pass> journal) {
        ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "mark9-lane"));
        try {
            // One lane stays on the caller's thread, where an in-process benchmark expects to run.
            Executor executor = lanes.size() == 1 ? Runnable::run : threads;
            run(lanes, new ExecutorCompletionService<>(executor), journal);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The thread that was measuring was interrupted");
        } finally {
            threads.shutdownNow();
            console.status("");
        }
    }

    private void run(List<Launcher> lanes, CompletionService<Done> passes, Consumer<Pass> journal)
            throws InterruptedException, ExecutionException {
        Deque<Launcher> free = new ArrayDeque<>(lanes);
        // Groups whose next pass would overrun the time limit. Cheaper ones may still fit.
        Set<Integer> late = new HashSet<>();
        while (true) {
            Set<Integer> unavailable = new HashSet<>(busy);
            unavailable.addAll(late);
            Optional<Integer> next = failed || free.isEmpty() ? Optional.empty() : state.next(unavailable, random);
            if (next.isPresent()) {
                int group = next.get();
                if (state.passSeconds(group) > secondsUntilLimit()) {
                    late.add(group);
                } else {
                    progress.starting(group, Math.min(secondsUntilLimit(), state.secondsLeft() / lanes.size()));
                    start(group, free.remove(), passes);
                }
            } else if (busy.isEmpty()) {
                break;
            } else {
                // A pass that has ended is kept even if this thread has been interrupted since.
                Future<Done> ended = passes.poll();
                Done done = (ended != null ? ended : passes.take()).get();
                free.add(done.lane);
                busy.remove(done.pass.group());
                add(done.pass, journal);
            }
        }
        if (!late.isEmpty()) {
            close();
        }
    }

    private void add(Pass pass, Consumer<Pass> journal) {
        journal.accept(pass);
        state.add(pass);
        console.measured(state::result);
        progress.update();
        failed |= !pass.failures().isEmpty() && !pass.unlinked() && settings.get(Options.FAIL_FAST);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it comes back through the service
    private void start(int group, Launcher lane, CompletionService<Done> passes) {
        busy.add(group);
        List<Integer> members = state.running(group);
        GroupRunner.Context context =
                new GroupRunner.Context(lane, state.passes(group), new Random(random.nextLong()), clock, console);
        GroupRunner runner = runners.computeIfAbsent(group, newRunner);
        passes.submit(() -> new Done(runner.pass(members, context), lane));
    }

    private double secondsUntilLimit() {
        return settings.find(Options.TIME_LIMIT)
                .map(limit -> (limit.toNanos() - clock.getAsLong()) / 1e9)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private void close() {
        state.close();
        progress.update();
        if (!state.pending().isEmpty()) {
            console.say("The --time-limit was reached before "
                    + Units.count(state.pending().size(), "case")
                    + " had been measured at all. Raise it, or split the suite with --shard.");
        }
    }
}
