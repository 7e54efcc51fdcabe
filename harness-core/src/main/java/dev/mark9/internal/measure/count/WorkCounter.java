package dev.mark9.internal.measure.count;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.counter.CountingAgent;
import dev.mark9.internal.fork.counter.Instrumenter;
import dev.mark9.internal.fork.counter.Role;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.LiveForks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts cases in forks, two at a time. Any thread may use it. */
public final class WorkCounter {
    /** The forks that must agree before counts are called exact. */
    private static final int AGREEING = 2;

    /** The forks from which an interval is made, where they differ. */
    private static final int VARYING = 4;

    private static final long WINDOW_NANOS = 100_000_000;

    private final Settings settings;
    private final Workspace workspace;
    private final Launcher launcher;
    private final CountingJdk jdk;

    public WorkCounter(Settings settings, Workspace workspace, Console console) {
        this.settings = settings;
        this.workspace = workspace;
        launcher = Launcher.of(settings.without(Options.JOBS).without(Options.SHOW_COMMAND), workspace)
                .lanes()
                .get(0);
        jdk = new CountingJdk(workspace, console);
    }

    /** One of the cases could not be counted. */
    public static final class Failed extends Exception {
        private static final long serialVersionUID = 1;

        /** Its place among those that were given. */
        public final int side;

        public final transient Failure failure;

        Failed(int side, Failure failure) {
            super(failure.cause());
            this.side = side;
            this.failure = failure;
        }
    }

    /** Does what has to be done once for a JVM, so that no case's time has it. */
    public void prepare(Case subject) {
        try {
            jdk.arguments(subject.side().java());
        } catch (IOException e) {
            // Each case will say so.
        }
    }

    /**
     * Counts one case.
     *
     * @param calls how many to count; 0 for as many as suit it
     */
    public Work count(Case subject, int calls) throws Failed {
        return new Counting(subject, subject, calls).finish(rounds -> true).get(0);
    }

    /** Counts both sides of a case with the same calls. */
    public Counting begin(Case older, Case newer) {
        return new Counting(older, newer, 0);
    }

    /** The forks of two sides, or of one case twice over. */
    public final class Counting {
        private final List<Case> sides;
        private final boolean oneCase;
        private final List<List<CallTree>> trees = List.of(new ArrayList<>(), new ArrayList<>());
        private CallSchedule schedule;
        private boolean together = !settings.get(Options.ONE_AT_A_TIME);

        private Counting(Case first, Case second, int calls) {
            sides = List.of(first, second);
            oneCase = first.equals(second);
            ModeData mode = first.mode();
            schedule = mode.is(Mode.COLD_START)
                    ? CallSchedule.fixed(List.of(mode.calls()))
                    : mode.isBatched() || first.isCoordinated()
                            ? CallSchedule.fixed(List.of(mode.calls(), mode.calls()))
                            : calls > 0 ? CallSchedule.of(calls) : CallSchedule.open();
        }

        /** Runs one fork of each side, with further JVM arguments for each. */
        public void round(List<String> olderArgs, List<String> newerArgs) throws Failed {
            List<List<String>> arguments = List.of(olderArgs, newerArgs);
            List<CallTree> found = new ArrayList<>();
            if (together) {
                try {
                    found.addAll(
                            run(List.of(0, 1), arguments, launcher.isolated().orElseThrow()));
                } catch (Failed e) {
                    // They may have met at a port or a file. A second wait for what takes too long would be in vain.
                    if (e.failure.isTimeout()) {
                        throw e;
                    }
                    together = false;
                }
            }
            for (int side = found.size(); side < 2; side++) {
                found.addAll(run(List.of(side), arguments, launcher));
            }
            trees.get(0).add(found.get(0));
            trees.get(1).add(found.get(1));
        }

        /** The methods outside the JDK that the second side's calls have run. */
        public Stream<MethodId> methodsRun() {
            return trees.get(1).stream().flatMap(CallTree::methodsRun);
        }

        /** The methods that were too long to take counters, on either side. */
        public Stream<MethodId> methodsUncounted() {
            return trees.stream().flatMap(List::stream).flatMap(CallTree::methodsUncounted);
        }

        /** Adds rounds until it is known whether the counts repeat, while it may after so many, and gives each side's work. */
        public List<Work> finish(IntPredicate mayGoOn) throws Failed {
            while (trees.get(0).isEmpty()
                    || (Stream.of(0, 1).anyMatch(this::needsMore)
                            && mayGoOn.test(trees.get(0).size()))) {
                round(List.of(), List.of());
            }
            return oneCase ? List.of(work(0)) : List.of(work(0), work(1));
        }

        private boolean needsMore(int side) {
            return !isExact(side) && evidence(side).size() < VARYING;
        }

        /** Sides whose counts are equal vouch for each other. */
        private List<CallTree> evidence(int side) {
            List<CallTree> both = Stream.concat(trees.get(side).stream(), trees.get(1 - side).stream())
                    .toList();
            return (oneCase || agree(both) ? both : trees.get(side))
                    .stream()
                            .sorted(Comparator.comparingInt(tree -> tree.hashSeed))
                            .toList();
        }

        /** Where chance has a part, any number of forks can agree by luck. */
        private boolean isExact(int side) {
            List<CallTree> evidence = evidence(side);
            return agree(evidence)
                    && evidence.size() >= AGREEING
                    && evidence.stream().noneMatch(tree -> tree.chance);
        }

        private Work work(int side) {
            Case subject = sides.get(side);
            List<CallTree> evidence = evidence(side);
            CallTree first = evidence.stream()
                    .filter(trees.get(side)::contains)
                    .findFirst()
                    .orElseThrow();
            double operations = (double) first.calls * subject.operationsPerCall();
            List<double[]> measures = IntStream.range(0, first.totals.length)
                    .mapToObj(i -> Stats.of(
                            evidence,
                            tree -> (double) tree.totals[i] / ((double) tree.calls * subject.operationsPerCall())))
                    .toList();
            boolean agreed = agree(evidence);
            double[] means = Stats.of(measures, values -> agreed ? values[0] : Stats.mean(values));
            List<Work.Method> methods = first.methods(operations);
            return new Work(
                    means[0],
                    means[1],
                    means[2],
                    means[3],
                    means[4],
                    isExact(side),
                    agreed || means[0] == 0
                            ? new Interval(means[0], means[0], means[0])
                            : Interval.ofMean(measures.get(0), settings.alpha()),
                    DoubleStream.of(measures.get(0)).boxed().toList(),
                    schedule.calls(),
                    LeftOut.of(first.leftOut, methods, subject.side()),
                    methods,
                    first.stacks(operations));
        }

        /** Forks of these sides, in step. */
        private List<CallTree> run(List<Integer> chosen, List<List<String>> arguments, Launcher with) throws Failed {
            List<Batches> forks = new ArrayList<>();
            LiveForks live = LiveForks.untimed(Duration.ZERO);
            try (live) {
                for (int side : chosen) {
                    Batches batches = new Batches(side, forks);
                    forks.add(batches);
                    live.add(
                            side,
                            OperationScale.PLAIN,
                            batches,
                            job(sides.get(side)),
                            () -> batches.fork = launch(sides.get(side), hashSeed(side), arguments.get(side), with));
                }
                live.start();
                live.run();
            } catch (ForkFailed e) {
                throw new Failed(live.current(), e.failure());
            }
            return forks.stream()
                    .map(each -> Objects.requireNonNull(each.latest))
                    .toList();
        }

        /** Steers one fork through the schedule's batches. The next is planned once all the forks have made this one, by the dearest of them. */
        private final class Batches implements SamplingStrategy {
            private final int side;
            private final List<Batches> all;
            private @Nullable Fork fork;
            private @Nullable CallTree latest;
            private int made;
            private double bytecodes;
            private double nanos;

            Batches(int side, List<Batches> all) {
                this.side = side;
                this.all = all;
            }

            @Override
            public SampleRequest next(long turnNanos) {
                return request(schedule.batch(made).orElseThrow());
            }

            @Override
            public void accept(Turn turn) {
                int calls = schedule.batch(made++).orElseThrow();
                latest = save(Objects.requireNonNull(fork), hashSeed(side));
                bytecodes = (double) latest.totals[0] / calls;
                nanos = (double) turn.get(0, Signal.SPAN_NANOS) / calls;
                if (all.stream().allMatch(each -> each.made == made)) {
                    schedule.accept(
                            made - 1,
                            all.stream()
                                    .mapToDouble(each -> each.bytecodes)
                                    .max()
                                    .orElseThrow(),
                            all.stream().mapToDouble(each -> each.nanos).max().orElseThrow());
                }
            }

            @Override
            public boolean done() {
                return schedule.batch(made).isEmpty();
            }

            @Override
            public boolean mayOverlap() {
                return true;
            }

            @Override
            public boolean isCold() {
                return true;
            }

            @Override
            public ForkSamples recording() {
                throw new UnsupportedOperationException("A fork that counts has no samples");
            }
        }

        private SampleRequest request(int calls) {
            Case subject = sides.get(0);
            boolean batched = subject.mode().isBatched();
            return new SampleRequest(
                    calls,
                    1,
                    subject.isCoordinated() && !batched ? WINDOW_NANOS : 0,
                    0,
                    SampleRequest.Round.NEW,
                    true,
                    false);
        }

        /** The two forks of a round have different identity hashes. Over two rounds each side meets both, so the sides can be paired. */
        private int hashSeed(int side) {
            int round = trees.get(0).size();
            return 1 + (oneCase ? 2 * round + side : round ^ side);
        }

        private Fork launch(Case subject, int hashSeed, List<String> more, Launcher with) {
            String unsupported = subject.definition().traits().modeSettings().unsupported();
            if (!unsupported.isEmpty()) {
                throw new ForkFailed(new Failure(unsupported, "", ""));
            }
            try {
                List<String> arguments =
                        new ArrayList<>(jdk.arguments(subject.side().java()));
                arguments.add("-D" + CountingAgent.HASH_SEED + "=" + hashSeed);
                arguments.addAll(more);
                Case alone = new Case(
                        subject.definition(), subject.params(), subject.side().warmedUpWith(List.of()), subject.mode());
                return with.launch(alone.with(arguments, List.of()), false, Console.SILENT);
            } catch (IOException e) {
                throw new ForkFailed(new Failure("its JDK could not be instrumented: " + e.getMessage(), "", ""));
            }
        }
    }

    /** The case's job, but with calls that follow each other at once and are not timed one by one. */
    private static Job job(Case subject) {
        Job job = Jobs.of(subject, 0);
        // A lambda's loop becomes a hidden class, which no agent sees, so every loop is instrumented here.
        List<Job.Role> roles = job.roles().stream()
                .map(role -> new Job.Role(
                        role.name(),
                        role.host(),
                        Instrumenter.instrument(role.loop(), Role.USER),
                        role.threads(),
                        role.slots(),
                        role.teardown(),
                        role.loopSlots()))
                .toList();
        return new Job(roles, job.groups(), job.threaded(), 0, 0, job.paddings(), job.jmh(), 0);
    }

    private CallTree save(Fork fork, int hashSeed) {
        Path file = workspace.newFile(".counts");
        fork.command(ProfilerCommands.SAVE_COUNTS, file.toString());
        try {
            Dumped dump = new Dumped(ByteBuffer.wrap(Files.readAllBytes(file)), new ArrayList<>());
            Files.delete(file);
            return new CallTree(List.of(dump), dump.calls, hashSeed, true);
        } catch (IOException e) {
            throw new ForkFailed(new Failure("its counts could not be read: " + e.getMessage(), "", ""));
        }
    }

    private static boolean agree(List<CallTree> trees) {
        CallTree first = trees.get(0);
        return trees.stream().allMatch(tree -> tree.calls == first.calls && Arrays.equals(tree.totals, first.totals));
    }
}
