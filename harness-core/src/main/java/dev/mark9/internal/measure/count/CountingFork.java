package dev.mark9.internal.measure.count;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.Leak;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.counter.Inspector;
import dev.mark9.internal.fork.counter.Instrumenter;
import dev.mark9.internal.fork.counter.Role;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Jobs;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steers one fork through a schedule's batches, and keeps what it has found. The next batch is planned once all the forks of a round have made this one, by the dearest of them. */
final class CountingFork implements SamplingStrategy {
    private static final long WINDOW_NANOS = 100_000_000;

    /** Which identity hashes it has. */
    final int hashSeed;

    private final Case subject;
    private final CallSchedule schedule;
    private final List<CountingFork> round;
    private final Workspace workspace;
    private final boolean seeksLeak;
    private final List<Batch> batches = new ArrayList<>();
    private @Nullable Fork fork;
    private @Nullable CallTree counted;
    private @Nullable Startup startup;
    private Optional<Answer> answer = Optional.empty();
    private Optional<Leak> leak = Optional.empty();
    private double bytecodes;
    private double nanos;

    CountingFork(
            Case subject,
            int hashSeed,
            CallSchedule schedule,
            List<CountingFork> round,
            Workspace workspace,
            boolean seeksLeak) {
        this.subject = subject;
        this.hashSeed = hashSeed;
        this.schedule = schedule;
        this.round = round;
        this.workspace = workspace;
        this.seeksLeak = seeksLeak;
    }

    /** Takes the fork that it is to steer. */
    Fork steering(Fork launched) {
        fork = launched;
        return launched;
    }

    /** The case's job, but with calls that follow each other at once and are not timed one by one. */
    Job job() {
        Job job = Jobs.counting(subject);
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
        return new Job(roles, job.groups(), job.threaded(), 0, 0, job.paddings(), job.jmh(), 0, false);
    }

    @Override
    public SampleRequest next(long turnNanos) {
        return request(schedule.batch(batches.size()).orElseThrow(), true);
    }

    private SampleRequest request(int calls, boolean afresh) {
        return new SampleRequest(
                calls,
                1,
                subject.isCoordinated() && !subject.mode().isBatched() ? WINDOW_NANOS : 0,
                0,
                afresh ? SampleRequest.Round.NEW : SampleRequest.Round.SAME,
                afresh,
                false);
    }

    @Override
    public void accept(Turn turn) {
        int calls = schedule.batch(batches.size()).orElseThrow();
        Batch batch = Batch.read(saved(Inspector.SAVE), subject.operationsPerCall());
        batches.add(batch);
        bytecodes = (double) (batch.calls().inside[0] + batch.calls().outside[0]) / calls;
        nanos = (double) (turn.get(0, Signal.SPAN_NANOS) - batch.lookingNanos()) / calls;
        if (round.stream().allMatch(each -> each.batches.size() == batches.size())) {
            schedule.accept(
                    batches.size() - 1,
                    round.stream().mapToDouble(each -> each.bytecodes).max().orElseThrow(),
                    round.stream().mapToDouble(each -> each.nanos).max().orElseThrow());
            if (done() && !subject.isThreaded()) {
                round.forEach(CountingFork::lookBack);
            }
        }
    }

    /** Only a fork that has kept something of its first calls through all the others makes more, to see whether it goes on growing. */
    private void lookBack() {
        answer = Optional.of(Answer.read(saved(Inspector.ANSWERS))).filter(Answer::isKnown);
        if (seeksLeak
                && batches.size() > 1
                && !subject.mode().isBatched()
                && !ask(Inspector.KEEPS).isEmpty()) {
            Holders first = Holders.of(ask(Inspector.HOLDERS));
            Holders second = holdersAfterMoreCalls();
            if (second.growthSince(first) >= schedule.calls()) {
                leak = Holders.leak(
                        first, second, holdersAfterMoreCalls(), schedule.calls(), subject.operationsPerCall());
            }
        }
    }

    private Holders holdersAfterMoreCalls() {
        Objects.requireNonNull(fork).take(request(schedule.calls(), false));
        return Holders.of(ask(Inspector.HOLDERS));
    }

    private List<String> ask(String... words) {
        return Objects.requireNonNull(fork)
                .command(Stream.concat(Stream.of(ProfilerCommands.ASK, Inspector.class.getName()), Stream.of(words))
                        .toArray(String[]::new));
    }

    private Decoder saved(String what) {
        Path file = workspace.newFile(".counts");
        ask(what, file.toString());
        try {
            Decoder in = new Decoder(ByteBuffer.wrap(Files.readAllBytes(file)));
            Files.delete(file);
            return in;
        } catch (IOException e) {
            throw new ForkFailed(new Failure("its counts could not be read: " + e.getMessage(), "", ""));
        }
    }

    @Override
    public boolean done() {
        return schedule.batch(batches.size()).isEmpty();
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

    /** The work of its last batch. A cold start's has the initialisers that it sets off, since its time does. */
    CallTree counted() {
        Batch last = batches.get(batches.size() - 1);
        if (counted == null) {
            counted = new CallTree(
                    subject.mode().is(Mode.COLD_START)
                            ? List.of(last.calls(), last.initialisers())
                            : List.of(last.calls()),
                    last.calls().calls,
                    hashSeed,
                    true);
        }
        return counted;
    }

    /** With threads of its own, no two batches are alike, so nothing can be said of what the first does beyond the second. */
    Startup startup() {
        if (startup == null) {
            Batch first = batches.get(0);
            boolean repeated = batches.size() > 1 && !subject.isThreaded();
            CallTree once = new CallTree(
                    repeated || subject.isProgram()
                            ? List.of(first.setUp(), first.initialisers(), first.calls())
                            : List.of(first.setUp(), first.initialisers()),
                    0,
                    hashSeed,
                    false);
            List<Work.Method> methods = (repeated ? once.minus(batches.get(1).calls()) : once).methods(1);
            startup = new Startup(
                    first.classes(),
                    methods.stream().mapToDouble(Work.Method::bytecodes).sum(),
                    false,
                    methods);
        }
        return startup;
    }

    /** The methods that its set-up and its initialisers have run. */
    Stream<MethodId> methodsRunOnce() {
        return batches.stream()
                .flatMap(batch -> Stream.of(batch.setUp(), batch.initialisers()))
                .flatMap(Dumped::methodsRun);
    }

    Optional<Footprint> state() {
        return batches.get(0).state();
    }

    Optional<Footprint> retained() {
        return batches.stream().flatMap(batch -> batch.retained().stream()).findFirst();
    }

    Optional<Answer> answer() {
        return answer;
    }

    Optional<Leak> leak() {
        return leak;
    }

    /** What it has run and could not count, from its start on. */
    Stream<String> uncounted() {
        return batches.stream()
                .flatMap(batch -> Stream.of(batch.calls(), batch.setUp(), batch.initialisers()))
                .flatMap(dump -> dump.leftOut.stream());
    }
}
