package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.process.Deadline;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.CommonNoise;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.judge.noise.Contention;
import dev.mark9.internal.judge.sampling.SamplingStrategy;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.ForkFailed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Forks that are alive together, and the one loop that has them take turns, whether they time or count. Closing it ends them. */
public final class LiveForks implements AutoCloseable {
    /** How often in a row a turn or a pass is repeated because the fork was stopped in it. */
    static final int MAX_STOPS = 5;

    /** Handing over costs a millisecond or more on a busy host, so turns that will not count are long. */
    private static final long WARMUP_TURN_NANOS = 20_000_000;

    private static final int MAX_EXTRA_ROUNDS = 50;

    static final Failure KEPT_STOPPING = new Failure(
            "the fork was stopped again and again, by a signal, a limit on its CPU time or a sleeping machine", "", "");

    private final List<Member> members = new ArrayList<>();
    private final Random random;
    private final boolean watched;
    private final Overlap overlap;
    private final Deadline deadline;
    private boolean overdue;

    /** Whether a turn in which a fork was stopped is taken again. */
    private boolean retakes = true;

    private boolean overlapped;
    private int current;
    private int rounds;
    private int doneAt;

    /** How far the forks work at the same time, before they take turns. */
    enum Overlap {
        NONE,
        SETUP,
        WARMUP,
        /** They warm up at once, but only when each has been set up and called by itself. */
        AFTER_FIRST_TURN
    }

    /** One fork, and what steers it. */
    static final class Member {
        final int index;
        final OperationScale scale;
        final SamplingStrategy strategy;
        final Fork fork;
        final Job job;
        long stoppedNanos;
        long[] lastSecondaries = new long[0];

        Member(int index, OperationScale scale, SamplingStrategy strategy, Job job, Fork fork) {
            this.job = job;
            this.index = index;
            this.scale = scale;
            this.strategy = strategy;
            this.fork = fork;
        }
    }

    /** The forks would disturb each other. */
    static final class Interference extends RuntimeException {
        private static final long serialVersionUID = 1;

        Interference(String what) {
            super("a fork " + what);
        }
    }

    /** A fork was stopped in a turn that cannot be taken again, such as a single shot. */
    static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /**
     * Starts an empty group.
     *
     * @param watched whether to throw {@link Interference} when a fork shares anything
     */
    LiveForks(Random random, boolean watched, Overlap overlap, Deadline deadline) {
        this.deadline = deadline;
        this.overlap = overlap;
        this.random = random;
        this.watched = watched;
    }

    /** An empty group for forks whose figures are no part of a result, or that count. They all work at once while they are cold. */
    public static LiveForks untimed(Duration planned) {
        LiveForks live =
                new LiveForks(new Random(0), false, Overlap.WARMUP, new Deadline(System::nanoTime, planned, 0));
        live.retakes = false;
        return live;
    }

    /** Has a fork that is set up take turns until its strategy is done, which should be within about so long. */
    public static void stepAlone(Fork fork, Job job, SamplingStrategy strategy, Duration planned) {
        LiveForks live = untimed(planned);
        live.add(0, OperationScale.PLAIN, strategy, job, () -> fork);
        live.takeTurns();
    }

    List<Member> members() {
        return members;
    }

    /** The member that was last asked for something, and so the one that has failed if any has. */
    public int current() {
        return current;
    }

    /** Whether the forks have worked at the same time. */
    boolean hasOverlapped() {
        return overlapped;
    }

    /** Whether they have failed by reaching the deadline. */
    boolean isOverdue() {
        return overdue;
    }

    /** How long the forks stood still. */
    long stoppedNanos() {
        return members.stream().mapToLong(member -> member.stoppedNanos).max().orElse(0);
    }

    public void add(int index, OperationScale scale, SamplingStrategy strategy, Job job, Supplier<Fork> launch) {
        current = index;
        Member member = new Member(index, scale, strategy, job, launch.get());
        members.add(member);
    }

    /** Sets the forks up. */
    public void start() {
        overlapped = overlap == Overlap.SETUP || overlap == Overlap.WARMUP;
        for (List<Member> some :
                overlapped ? List.of(members) : members.stream().map(List::of).toList()) {
            List<Runnable> started = new ArrayList<>();
            some.forEach(member -> started.add(ask(member, () -> member.fork.starting(member.job))));
            for (int i = 0; i < some.size(); i++) {
                current = some.get(i).index;
                started.get(i).run();
                check(some.get(i));
            }
        }
    }

    private boolean isCold() {
        return members.stream().anyMatch(member -> member.strategy.isCold());
    }

    private <T> T ask(Member member, Supplier<T> request) {
        current = member.index;
        return request.get();
    }

    private void endRound() {
        rounds++;
        deadline.afterStep().ifPresent(failure -> {
            overdue = true;
            throw new ForkFailed(failure);
        });
    }

    private boolean worksAtOnce() {
        return members.size() > 1
                && (overlap == Overlap.WARMUP || (overlap == Overlap.AFTER_FIRST_TURN && rounds > 0))
                && members.stream().allMatch(member -> member.strategy.mayOverlap())
                && !allDone()
                && isCold();
    }

    /** Forks that are still cold work at the same time. None of these turns is timed. */
    private void roundAtOnce() {
        overlapped = true;
        List<Member> active =
                members.stream().filter(member -> member.strategy.wantsTurn()).toList();
        List<SampleRequest> requests = active.stream()
                .map(member -> member.strategy.next(WARMUP_TURN_NANOS))
                .toList();
        List<Supplier<Turn>> turns = new ArrayList<>();
        for (Member member : active) {
            turns.add(ask(member, () -> member.fork.taking(requests.get(turns.size()))));
        }
        for (int i = 0; i < active.size(); i++) {
            Member member = active.get(i);
            Turn turn = ask(member, turns.get(i));
            member.stoppedNanos += turn.load().stoppedNanos();
            member.strategy.accept(turn.load().stoppedNanos() == 0 || !retakes ? turn : take(member, requests.get(i)));
            member.strategy.startAt(rounds + 1);
        }
    }

    /** Forks on different cores may meet different noise for a while. They get some more turns to find some in common. */
    private boolean lackCommonNoise() {
        doneAt = doneAt == 0 ? rounds : doneAt;
        return retakes
                && members.stream().allMatch(member -> member.strategy.keepsPace())
                && rounds < doneAt + MAX_EXTRA_ROUNDS
                && new CommonNoise(members.stream()
                                .map(member -> member.strategy.recording())
                                .toList())
                        .lackCommonNoise();
    }

    private void takeTurns() {
        for (boolean first = true; ; endRound()) {
            if (worksAtOnce()) {
                roundAtOnce();
            } else if (!allDone() || lackCommonNoise()) {
                roundInTurns(first);
                first = false;
            } else {
                return;
            }
        }
    }

    /** The forks take a turn each, in random order. */
    private void roundInTurns(boolean first) {
        long wanted = members.stream()
                .mapToLong(member -> member.strategy.turnNanos())
                .max()
                .orElseThrow();
        if (!first && members.size() > 1 && isCold()) {
            wanted = Math.max(wanted, WARMUP_TURN_NANOS);
        }
        // Turns of one length could fall into step with a periodic slow call, and hide it in their lead-ins.
        long turnNanos = (long) (wanted * (0.5 + random.nextDouble()));
        for (Member member : GroupRunner.shuffled(members, random)) {
            if (member.strategy.wantsTurn()) {
                member.strategy.accept(take(member, member.strategy.next(turnNanos)));
            }
            if (first) {
                check(member); // a lock that a round's set-up takes would block the next fork for good
            }
        }
        // All are measured over the same turns, so that all meet the same noise.
        int start = members.stream()
                .mapToInt(member -> member.strategy.start())
                .max()
                .orElseThrow();
        members.forEach(member -> member.strategy.startAt(start));
    }

    /** Has the forks take turns until all are done, and tears them down. */
    public void run() {
        takeTurns();

        for (Member member : members) {
            check(member);
            if (watched
                    && Contention.worksInBackground(member.strategy.recording().measured())) {
                throw new Interference("goes on working between its turns");
            }
        }
        for (Member member : members) {
            current = member.index;
            member.lastSecondaries = member.fork.finish().secondaries();
        }
    }

    /** A turn in which the fork was stopped measured nothing, and is taken again. */
    private Turn take(Member member, SampleRequest request) {
        current = member.index;
        for (int tries = 0; tries < MAX_STOPS; tries++) {
            Turn turn = member.fork.take(request);
            if (turn.load().stoppedNanos() == 0 || !retakes) {
                return turn;
            }
            member.stoppedNanos += turn.load().stoppedNanos();
            if (request.round() != SampleRequest.Round.SAME && !member.strategy.keepsPace()) {
                throw new Stopped();
            }
        }
        throw new ForkFailed(KEPT_STOPPING);
    }

    private void check(Member member) {
        if (watched) {
            member.fork.sharedResource().ifPresent(what -> {
                throw new Interference(what);
            });
        }
    }

    /** Asks every strategy, since a strategy looks at its evidence when it is asked. */
    private boolean allDone() {
        boolean done = true;
        for (Member member : members) {
            done &= member.strategy.done();
        }
        return done;
    }

    @Override
    public void close() {
        members.stream().map(member -> member.fork.closing()).toList().forEach(Runnable::run);
    }
}
