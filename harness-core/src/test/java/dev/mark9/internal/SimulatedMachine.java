package dev.mark9.internal;

import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.schedule.Triage;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import dev.mark9.internal.measure.run.PassLoop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Workers that replay {@link Workload}s on a clock of their own, for driving the real engine without measuring. */
public final class SimulatedMachine implements Launcher {
    private static final long SLICE_NANOS = 3_000_000;

    private static final int RUNAWAY_TURNS = 200_000;

    /** When the sibling core is busy, which makes everything 1.6 times slower, by seconds since the run began. */
    public DoublePredicate busy = seconds -> false;
    /** One that comes and goes within samples too; null if there is none. */
    public Neighbour neighbour;
    /** The workload whose forks always get the core with the busy sibling; null if there is none. */
    public Workload unlucky;
    /** Whether what keeps it busy is a steady loop, which gives the probe a sharp value. */
    public boolean steadyNeighbour;
    /** The processor's cycle time, relative to the usual. */
    public DoubleUnaryOperator pace = seconds -> 1;
    /** The relative standard deviation of a single reading of that. */
    public double paceJitter;
    /** For how long after a turn's start cold caches make everything 1.3 times slower. */
    public long coldNanos;

    /** Whether another process takes every other time slice. */
    public boolean contended;
    /** Whether the system has no signals but the MXBeans'. */
    public boolean bare;

    public double timerNanos = 25;

    /** The step in which the timer moves. */
    public long tickNanos = 1;

    /** What counting has found of a comparison's cases. */
    public List<Counted> counts = List.of();

    /** That of the last run. */
    public RunPlan runPlan;

    public final List<String> launches = new ArrayList<>();

    /** The most forks that were alive together. */
    public int mostAlive;

    public int alive;

    /** The most turns, and the most samples, that any one fork has taken. The parent keeps them all while the fork lives. */
    public int mostTurns;

    public int mostSamples;

    private final Random random = new Random(7);
    private final Map<String, Workload> workloads = new HashMap<>(
            Map.of("empty", Workload.of(0.3), "escape", Workload.of(3).allocating(32)));
    private long now;

    public long nanoTime() {
        return now;
    }

    public void calibrateEmptyLoopAt(double nanos) {
        workloads.put("empty", Workload.of(nanos));
    }

    public void calibrateSinkWith(Workload escape) {
        workloads.put("escape", escape);
    }

    public CaseData run(Workload workload, String... options) {
        return runAll(List.of(workload), options).results().get(0);
    }

    public RunData runAll(List<Workload> all, String... options) {
        return run(
                Plan.of(all.stream()
                        .map(workload -> new ComparisonGroup(List.of(caseOf(workload, Traits.PLAIN))))
                        .toList()),
                Command.RUN,
                pass -> {},
                options);
    }

    public RunData compare(Workload older, Workload newer, String... options) {
        return run(Plan.of(List.of(sides("pkg.Bench.m0", older, newer))), Command.COMPARE, pass -> {}, options);
    }

    public ComparisonGroup sides(String name, Workload older, Workload newer) {
        return new ComparisonGroup(
                List.of(caseOf(older, Traits.PLAIN, name, "old"), caseOf(newer, Traits.PLAIN, name, "new")));
    }

    public RunData run(Plan plan, Command command, Consumer<Pass> journal, String... options) {
        Settings settings =
                Settings.parse(List.of(options)).withDefault(Options.SEED, "1").withDefault(Options.COMMIT, "abc");
        Calibrations calibrations = new Calibrations(plan, settings, this, new HashMap<>());

        Engine engine = new Engine(plan, settings, calibrations);
        runPlan = Copies.with(
                engine.runPlan(RunInfoFactory.of(command, List.of("bench.jar"), settings), "", ""),
                Map.of("counts", counts));
        return engine.run(new RunState(runPlan), this, () -> now, Console.SILENT, journal);
    }

    /** A comparison that counts and times the cases that the triage asks for. Counting one takes a second. */
    public RunData gate(
            Plan plan,
            List<Subject> subjects,
            Map<String, Reach> reach,
            IntFunction<Event.Surveyed> counter,
            Consumer<Event> journal,
            String... options) {
        Settings settings =
                Settings.parse(List.of(options)).withDefault(Options.SEED, "1").withDefault(Options.COMMIT, "abc");
        Engine engine = new Engine(plan, settings, new Calibrations(plan, settings, this, new HashMap<>()));
        runPlan = engine.runPlan(RunInfoFactory.of(Command.COMPARE, List.of("bench.jar"), settings), "", "")
                .staged(reach, subjects);
        RunState state = new RunState(runPlan);
        PassLoop passes = engine.passes(state, () -> now, Console.SILENT);
        Consumer<Event> add = journal.andThen(state::add);
        Triage triage = new Triage(
                state,
                1,
                settings.find(Options.TIME_LIMIT)
                        .map(limit -> (limit.toNanos() - now) / 1e9)
                        .orElse(Double.POSITIVE_INFINITY));
        long start = now;
        for (Optional<Triage.Step> step = triage.next(0);
                step.isPresent() && !passes.hasEnded();
                step = triage.next((now - start) / 1e9)) {
            if (step.get().action() == Triage.Action.COUNT) {
                now += 1_000_000_000;
                add.accept(counter.apply(step.get().groups().get(0)));
            } else {
                add.accept(new Event.Admitted(step.get().groups()));
                passes.run(lanes(), journal::accept);
            }
        }
        state.end();
        return state.result();
    }

    /** Both sides of a case with parameters. */
    public ComparisonGroup sides(String name, Map<String, String> params, Workload older, Workload newer) {
        return new ComparisonGroup(sides(name, older, newer).cases().stream()
                .map(each -> new Case(each.definition(), params, each.side(), each.mode()))
                .toList());
    }

    /** A case with a name and parameters of its own. */
    public Case caseOf(Workload workload, String name, Map<String, String> params) {
        Case plain = caseOf(workload, Traits.PLAIN, name, "");
        return new Case(plain.definition(), params, plain.side(), plain.mode());
    }

    public Case caseOf(Workload workload, Traits traits) {
        return caseOf(workload, traits, "pkg.Bench.m" + (workloads.size() - 2), "");
    }

    private Case caseOf(Workload workload, Traits traits, String name, String side) {
        String method = "w" + workloads.size();
        workloads.put(method, workload);
        Call call =
                new Call("pkg.Bench", "pkg.Bench", false, method, "()V", List.of(), Call.NONE, List.of(), List.of());
        return new Case(
                new Definition(name, List.of(call), List.of(), traits),
                Map.of(),
                new Side(side, List.of(), Path.of("java"), List.of(), List.of(), List.of()),
                ModeData.PLAIN);
    }

    @Override
    public Optional<Launcher> isolated() {
        return Optional.of(this);
    }

    @Override
    public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
        now += 150_000_000;
        mostAlive = Math.max(mostAlive, ++alive);
        return new Replay();
    }

    private final class Replay implements Fork {
        private Workload workload;
        private int ordinal;
        private long elapsed;
        private long calls;
        private long slice;
        private int probe;
        private long endedAt;
        private long waited;
        private long helped;
        private boolean stalled;
        private boolean touched;
        private int turns;
        private int sampled;

        @Override
        public void start(Job job) {
            String name = job.roles().get(0).name();
            workload = workloads.get(name);
            if (workload.failsInCompany && alive > 1) {
                throw new ForkFailed(new Failure("the lock is taken", "", ""));
            }
            ordinal = Collections.frequency(launches, name);
            launches.add(name);
            if (workload.failure != null && ordinal >= workload.failsFrom) {
                throw new ForkFailed(workload.failure);
            }
            probe = bare ? 0 : job.probe();
            endedAt = now;
            elapsed = 0;
        }

        @Override
        public Turn take(SampleRequest request) {
            touched |= request.touchHeap();
            now += workload.handoverNanos;
            long idle = now - endedAt;

            waited = 0;
            helped = 0;
            long start = elapsed;
            boolean compiling = workload.compiling.test(elapsed / 1e9);
            if (request.leadInCalls() > 0) {
                sample(request.leadInCalls());
            }
            if (!stalled && elapsed / 1e9 >= workload.stallAt) {
                stalled = true;
                elapsed += 1_500_000_000;
                now += 1_500_000_000;
            }
            long measured = elapsed;
            LongStream.Builder rows = LongStream.builder();
            int taken = 0;
            do {
                Arrays.stream(sample(request.calls())).forEach(rows::add);
            } while (++taken < request.maxSamples() && elapsed - measured < request.nanos());
            long[] samples = rows.build().toArray();
            sampled += taken;
            mostTurns = Math.max(mostTurns, ++turns);
            mostSamples = Math.max(mostSamples, sampled);
            if (turns > RUNAWAY_TURNS) {
                throw new AssertionError("A fork is never going to end");
            }
            long stopped = 0;
            if (start / 1e9 <= workload.stoppedAt && workload.stoppedAt < elapsed / 1e9) {
                stopped = 10_000_000_000L;
                samples[Signal.NANOS] += stopped;
                samples[Signal.SWITCHES]++;
                now += stopped;
            }
            endedAt = now;
            Load load = bare
                    ? Load.UNKNOWN
                    : new Load(
                            helped,
                            (long) (workload.background * (double) idle),
                            idle,
                            elapsed - start - waited + helped,
                            waited,
                            waited - helped,
                            stopped,
                            2);
            return new Turn(samples, elapsed - start + stopped, compiling ? elapsed - start : 0, load, new long[0]);
        }

        private long[] sample(int count) {
            double seconds = elapsed / 1e9;
            long[] row = new long[Signal.COLUMNS];
            row[Signal.PROBE_BEFORE] = probe();
            long rares = (calls + count) / workload.rareEvery - calls / workload.rareEvery;
            long collections = (calls + count) / workload.gcEvery - calls / workload.gcEvery;
            long doubled = workload.doubledAmong(calls + count) - workload.doubledAmong(calls);
            boolean faulting = workload.faulting.test(seconds) || (workload.freshHeap && !touched);
            double speed = (isBusy() && !workload.waits ? Neighbour.SLOWDOWN : 1)
                    * (now - endedAt < coldNanos ? 1.3 : 1)
                    * (workload.waits ? 1 : pace.applyAsDouble(now / 1e9))
                    * (1 + 0.005 * random.nextGaussian());
            long cpu = (long) (timerNanos
                    + ((double) (count + doubled) * workload.cost.at(ordinal, seconds) * (faulting ? 5 : 1)
                                    + (double) (rares * workload.rareNanos))
                            * speed);
            cpu = neighbour == null ? cpu : (long) neighbour.stretch((double) now, (double) cpu);
            long switches = contended ? (slice + cpu) / SLICE_NANOS : 0;
            slice = (slice + cpu) % SLICE_NANOS;
            long pause = collections * workload.pauseNanos;
            long behind = (long) ((double) cpu * workload.behindOwnThreads / (1 - workload.behindOwnThreads));
            long wait = behind + switches * SLICE_NANOS;
            long nanos = cpu + pause + wait;
            helped += behind;
            waited += wait;
            long faults = faulting ? nanos / 8000 + 1 : 0;
            calls += count;
            elapsed += nanos + 20_000;
            now += nanos + 20_000;
            row[Signal.CALLS] = count;
            row[Signal.NANOS] = nanos;
            row[Signal.SPAN_NANOS] = nanos;
            row[Signal.CPU_NANOS] = bare ? Signal.ABSENT : cpu;
            row[Signal.WAIT_NANOS] = bare ? Signal.ABSENT : wait;
            row[Signal.SWITCHES] = bare ? Signal.ABSENT : switches + collections + Math.min(1, behind);
            row[Signal.FAULTS] = bare ? Signal.ABSENT : faults + rares * workload.rareFaults;
            row[Signal.GC_COUNT] = collections;
            row[Signal.GC_MILLIS] = pause / 1_000_000;
            row[Signal.BYTES] = count * (workload.bytesPerCall + workload.extraBytes.applyAsInt(ordinal))
                    + (workload.earlyBytes == null
                            ? 0
                            : LongStream.range(calls - count, calls)
                                    .map(workload.earlyBytes)
                                    .sum())
                    + (workload.faultsInHeap ? 4096 * faults : 0);
            row[Signal.HEAP_BYTES] = collections == 0
                    ? Signal.ABSENT
                    : 1_000_000 + (workload.retains ? calls * workload.bytesPerCall : 0);
            row[Signal.PROBE_AFTER] = probe();
            row[Signal.PACE_NANOS] = probe > 0
                    ? (long) (3800
                            * pace.applyAsDouble(now / 1e9)
                            * (paceJitter == 0 ? 1 : 1 + paceJitter * random.nextGaussian()))
                    : Signal.ABSENT;
            return row;
        }

        private boolean isBusy() {
            return busy.test(now / 1e9) || workload.equals(unlucky);
        }

        private long probe() {
            if (probe == 0) {
                return Signal.ABSENT;
            }
            long ratio = !isBusy() && (neighbour == null || !neighbour.isBusy((double) now))
                    ? 19_600 + random.nextInt(100)
                    : steadyNeighbour ? 30_000 + random.nextInt(100) : 22_000 + random.nextInt(12_000);
            return tickNanos == 1
                    ? ratio
                    : ticked(3850L * probe * ratio / Signal.PROBE_SCALE) * Signal.PROBE_SCALE / ticked(3850L * probe);
        }

        private long ticked(long nanos) {
            return (nanos + random.nextLong(tickNanos)) / tickNanos * tickNanos;
        }

        @Override
        public Turn finish() {
            return new Turn(new long[0], 0, 0, Load.UNKNOWN, new long[0]);
        }

        @Override
        public Optional<String> sharedResource() {
            return Optional.ofNullable(workload.shares);
        }

        @Override
        public List<String> describe() {
            return List.of(
                    "java.version",
                    "17.0.1",
                    "java.class.version",
                    "61.0",
                    "java.vm.name",
                    "OpenJDK 64-Bit Server VM",
                    "collector",
                    "G1 Young Generation",
                    "os.name",
                    "Linux",
                    "cpu",
                    "Simulated",
                    "cores",
                    "2",
                    "timerLatency",
                    Double.toString(timerNanos),
                    "timerResolution",
                    Long.toString(tickNanos));
        }

        @Override
        public void close() {
            alive--;
        }
    }
}
