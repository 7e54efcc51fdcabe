package dev.mark9.internal.measure.count;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.Answers;
import dev.mark9.internal.common.data.Footprint;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.counter.Inspector;
import dev.mark9.internal.judge.estimate.OperationScale;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.run.LiveForks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counting forks of two sides, or of one case twice over. */
public final class Counting {
    /** The forks that must agree before counts are called exact. */
    private static final int AGREEING = 2;

    /** The forks from which an interval is made, where they differ. */
    private static final int VARYING = 4;

    private final WorkCounter counter;
    private final List<Case> sides;
    private final boolean oneCase;
    private final List<List<CountingFork>> forks = List.of(new ArrayList<>(), new ArrayList<>());
    private final CallSchedule schedule;
    private boolean together;

    /** The schedule is for a case whose mode does not fix its batches. */
    Counting(WorkCounter counter, Case first, Case second, CallSchedule usual) {
        this.counter = counter;
        sides = List.of(first, second);
        oneCase = first.equals(second);
        together = !counter.settings.get(Options.ONE_AT_A_TIME);
        ModeData mode = first.mode();
        schedule = mode.is(Mode.COLD_START)
                ? CallSchedule.fixed(List.of(mode.calls()))
                : mode.isBatched() || first.isCoordinated()
                        ? CallSchedule.fixed(List.of(mode.calls(), mode.calls()))
                        : usual;
    }

    /** Runs one fork of each side, with further JVM arguments for each. */
    public void round(List<String> olderArgs, List<String> newerArgs) throws WorkCounter.Failed {
        List<List<String>> arguments = List.of(olderArgs, newerArgs);
        List<CountingFork> found = new ArrayList<>();
        if (together) {
            try {
                found.addAll(run(
                        List.of(0, 1), arguments, counter.launcher.isolated().orElseThrow()));
            } catch (WorkCounter.Failed e) {
                // They may have met at a port or a file. A second wait for what takes too long would be in vain.
                if (e.failure.isTimeout()) {
                    throw e;
                }
                together = false;
            }
        }
        for (int side = found.size(); side < 2; side++) {
            found.addAll(run(List.of(side), arguments, counter.launcher));
        }
        forks.get(0).add(found.get(0));
        forks.get(1).add(found.get(1));
    }

    private int rounds() {
        return forks.get(0).size();
    }

    /** Forks of these sides, in step. */
    private List<CountingFork> run(List<Integer> chosen, List<List<String>> arguments, Launcher with)
            throws WorkCounter.Failed {
        List<CountingFork> round = new ArrayList<>();
        LiveForks live = LiveForks.untimed(Duration.ZERO);
        try (live) {
            for (int side : chosen) {
                // The two forks of a round have different identity hashes. Over two rounds each side meets both, so the
                // sides can be paired.
                int hashSeed = 1 + (oneCase ? 2 * rounds() + side : rounds() ^ side);
                CountingFork fork = new CountingFork(
                        sides.get(side),
                        hashSeed,
                        schedule,
                        round,
                        counter.workspace,
                        rounds() == 0 && (side == 0 || !oneCase));
                round.add(fork);
                List<String> more = Stream.concat(arguments.get(side).stream(), inspection(side))
                        .toList();
                live.add(
                        side,
                        OperationScale.PLAIN,
                        fork,
                        fork.job(),
                        () -> fork.steering(counter.launch(sides.get(side), hashSeed, more, with)));
            }
            live.start();
            live.run();
        } catch (ForkFailed e) {
            throw new WorkCounter.Failed(live.current(), e.failure());
        }
        return round;
    }

    /** Following all that a set-up makes takes time, so a comparison does it only once it knows that the states differ. */
    private Stream<String> inspection(int side) {
        boolean origins = oneCase
                ? rounds() == 0 && side == 0
                : rounds() == 1 && differIn(fork -> fork.state().map(Footprint::total));
        return sides.get(side).isThreaded()
                ? Stream.empty()
                : Stream.of("-D" + Inspector.PROPERTY + "=" + (origins ? Inspector.SET_UP : Inspector.CALLS));
    }

    private Stream<CountingFork> all() {
        return forks.stream().flatMap(List::stream);
    }

    private boolean differIn(Function<CountingFork, ?> finding) {
        return all().map(finding).distinct().count() > 1;
    }

    /** The methods outside the JDK that the second side's calls have run. */
    public Stream<MethodId> methodsRun() {
        return forks.get(1).stream().flatMap(fork -> fork.counted().methodsRun());
    }

    /** Those that its set-up and its initialisers have. */
    public Stream<MethodId> methodsRunOnce() {
        return forks.get(1).stream().flatMap(CountingFork::methodsRunOnce);
    }

    /** The methods that were too long to take counters, on either side. */
    public Stream<MethodId> methodsUncounted() {
        return all().flatMap(fork -> fork.counted().methodsUncounted());
    }

    /** Adds rounds until it is known whether the counts repeat, while it may after so many, and gives each side's work. */
    public List<Work> finish(IntPredicate mayGoOn) throws WorkCounter.Failed {
        while (rounds() == 0 || (needsMore() && mayGoOn.test(rounds()))) {
            round(List.of(), List.of());
        }
        return oneCase ? List.of(work(0)) : List.of(work(0), work(1));
    }

    private boolean needsMore() {
        return Stream.of(0, 1).anyMatch(side -> !isExact(side) && evidence(side).size() < VARYING)
                || (!oneCase
                        && (answersNeedRepeating()
                                || (rounds() < AGREEING
                                        && differIn(fork -> List.of(
                                                fork.retained().map(Footprint::total),
                                                fork.state().map(Footprint::total))))));
    }

    /** Whether the sides' answers differ, and each side has kept to its own so far. */
    private boolean answersPart() {
        Function<CountingFork, Optional<Long>> hash = fork -> fork.answer().map(Answer::hash);
        return all().allMatch(fork -> fork.answer().isPresent())
                && differIn(hash)
                && forks.stream().allMatch(own -> agree(own, hash));
    }

    /** Code that has read the clock or drawn a number, if only to seed a hash, must repeat its answer more often. */
    private boolean answersNeedRepeating() {
        return answersPart() && rounds() < (all().anyMatch(fork -> fork.counted().chance) ? VARYING : AGREEING);
    }

    /** The forks that show one of a side's findings. Sides in which it is equal vouch for each other. */
    private List<CountingFork> evidence(int side, Function<CountingFork, ?> finding) {
        return oneCase || !differIn(finding)
                ? Stream.concat(forks.get(side).stream(), forks.get(1 - side).stream())
                        .toList()
                : forks.get(side);
    }

    private List<CallTree> evidence(int side) {
        return evidence(side, Counting::counts).stream()
                .map(CountingFork::counted)
                .sorted(Comparator.comparingInt(tree -> tree.hashSeed))
                .toList();
    }

    private static List<Long> counts(CountingFork fork) {
        return LongStream.concat(LongStream.of(fork.counted().calls), LongStream.of(fork.counted().totals))
                .boxed()
                .toList();
    }

    private static boolean agree(List<CountingFork> some, Function<CountingFork, ?> finding) {
        return some.stream().map(finding).distinct().count() == 1;
    }

    /** Where chance has a part, any number of forks can agree by luck. */
    private boolean isExact(int side) {
        List<CountingFork> evidence = evidence(side, Counting::counts);
        return agree(evidence, Counting::counts)
                && evidence.size() >= AGREEING
                && evidence.stream().noneMatch(fork -> fork.counted().chance);
    }

    private Work work(int side) {
        Case subject = sides.get(side);
        List<CallTree> evidence = evidence(side);
        CallTree first = forks.get(side).stream()
                .min(Comparator.comparingInt(fork -> fork.hashSeed))
                .orElseThrow()
                .counted();
        double operations = (double) first.calls * subject.operationsPerCall();
        List<double[]> measures = IntStream.range(0, first.totals.length)
                .mapToObj(i -> Stats.of(
                        evidence,
                        tree -> (double) tree.totals[i] / ((double) tree.calls * subject.operationsPerCall())))
                .toList();
        boolean agreed = agree(evidence(side, Counting::counts), Counting::counts);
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
                                : Interval.ofMean(measures.get(0), counter.settings.alpha()),
                        DoubleStream.of(measures.get(0)).boxed().toList(),
                        schedule.calls(),
                        LeftOut.of(first.leftOut, methods, subject.side()),
                        methods,
                        first.stacks(operations))
                .with(
                        methods,
                        footprint(side, CountingFork::retained),
                        footprint(side, CountingFork::state),
                        forks.get(side).get(0).leak().orElse(null),
                        startup(side));
    }

    private @Nullable Footprint footprint(int side, Function<CountingFork, Optional<Footprint>> kind) {
        return Footprint.mean(evidence(side, kind.andThen(seen -> seen.map(Footprint::total))).stream()
                        .flatMap(fork -> kind.apply(fork).stream())
                        .toList())
                .orElse(null);
    }

    private Startup startup(int side) {
        Function<CountingFork, Double> effort = fork -> fork.startup().effort();
        List<CountingFork> evidence = evidence(side, effort);
        Startup first = evidence.get(0).startup();
        boolean agreed = agree(evidence, effort);
        return new Startup(
                first.classes(),
                agreed
                        ? first.bytecodes()
                        : Stats.mean(Stats.of(evidence, fork -> fork.startup().bytecodes())),
                agreed && evidence.size() >= AGREEING,
                first.methods());
    }

    /** How the sides' answers compare, as far as the rounds so far show. */
    public Agreement agreement() {
        Function<CountingFork, Optional<Long>> hash = fork -> fork.answer().map(Answer::hash);
        if (all().anyMatch(fork -> fork.answer().isEmpty())) {
            return Agreement.UNKNOWN;
        } else if (!differIn(hash)) {
            return new Agreement(Answers.SAME, "");
        } else if (!answersPart() || answersNeedRepeating()) {
            return Agreement.UNKNOWN;
        }
        List<String> given =
                sides.stream().flatMap(side -> side.jvmArgs().stream()).toList();
        return forks.get(0)
                .get(0)
                .answer()
                .orElseThrow()
                .firstDifference(
                        forks.get(1).get(0).answer().orElseThrow(),
                        new JvmCommand(given, Optional.empty(), Map.of()).masking())
                .map(where -> new Agreement(Answers.DIFFERENT, Labels.visible(where)))
                .orElse(Agreement.UNKNOWN);
    }

    /** The same, from no more rounds than that needs. */
    Agreement compareAnswers(boolean alike) throws WorkCounter.Failed {
        do {
            round(List.of(), List.of());
        } while (answersNeedRepeating());
        Agreement agreement = agreement();
        return alike
                        || agreement.answers() == Answers.SAME
                        || all().allMatch(fork ->
                                fork.answer().filter(Answer::beginsTwice).isPresent())
                ? agreement
                : Agreement.UNKNOWN;
    }

    /** Whether both sides were seen to keep to themselves. What a fixture for each call does is not seen. */
    public boolean isContained(Work older, Work newer) {
        return !sides.get(0).hasCallFixtures()
                && all().flatMap(CountingFork::uncounted).allMatch(LeftOut::isContained)
                && LeftOut.nativeCallees(older.methods(), sides.get(0).side()).isEmpty()
                && LeftOut.nativeCallees(newer.methods(), sides.get(1).side()).isEmpty();
    }
}
