package dev.mark9.corpus;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws whole tables from the pairs of live comparisons of a harmless change, and has the real scheduler and verdicts judge
 * them. Pairs are drawn with replacement. Unchanged cases keep their sides, so that any bias of the recording stays in; a
 * slowed case gets them in either order, so that its true ratio is exactly what is planted.
 */
final class Resampling {
    private final List<List<Pass>> benchmarks = new ArrayList<>();
    private final RunData recorded;

    /**
     * One row of the table.
     *
     * @param slowed how many of the cases are slowed
     * @param counted whether the counts show the slowdown too
     */
    private record Trial(int cases, int slowed, int percent, boolean counted, String threshold) {}

    private record Tally(double seconds, List<ComparisonData> slowed, List<ComparisonData> others) {}

    Resampling(List<RunData> runs) {
        recorded = runs.get(0);
        for (RunData run : runs) {
            run.results().stream()
                    .collect(Collectors.groupingBy(CaseData::key, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(sides -> benchmarks.add(passes(sides.get(0), sides.get(1))));
        }
    }

    /** A result has only the time of all a case's passes, which is shared out here by how long their forks ran. */
    private static List<Pass> passes(CaseData older, CaseData newer) {
        double[] ran = Stats.of(
                older.forks(),
                fork -> 2 * fork.progress().elapsedSeconds() - fork.progress().warmupSeconds());
        double rest = (older.elapsedSeconds() + newer.elapsedSeconds()) / ran.length - Stats.mean(ran);
        return IntStream.range(0, ran.length)
                .mapToObj(i -> new Pass(
                        0, Map.of(0, older.forks().get(i), 1, newer.forks().get(i)), Map.of(), ran[i] + rest))
                .toList();
    }

    private Tally table(Trial trial, List<String> options, Random random) {
        List<List<Pass>> drawn = new ArrayList<>(benchmarks);
        Collections.shuffle(drawn, random);
        List<List<CaseInfo>> groups = IntStream.range(0, trial.cases)
                .mapToObj(i -> Stream.of("old", "new")
                        .map(side -> new CaseInfo("case" + i, Map.of(), side, 0, 1, Set.of(), ModeData.PLAIN, 0))
                        .toList())
                .toList();
        List<Impact> impacts = groups.stream()
                .map(sides -> Impact.uncounted(sides.get(0).id().on(""), "it runs changed code", List.of()))
                .toList();
        List<Counted> counts = IntStream.range(0, trial.cases)
                .mapToObj(i -> counted(impacts.get(i).id(), i < trial.slowed && trial.counted ? trial.percent : 0))
                .toList();
        RunState state = new RunState(new RunPlan(
                RunData.FORMAT_VERSION,
                recorded.run(),
                options,
                recorded.environments(),
                groups,
                List.of(),
                trial.cases,
                "",
                "",
                List.of(),
                List.of(),
                impacts,
                counts,
                Coverage.NONE,
                null));
        while (!state.pending().isEmpty()) {
            int group = state.next(Set.of(), random).orElseThrow();
            List<Pass> passes = drawn.get(group % drawn.size());
            // A case's first pass is its longest.
            Pass timed = passes.get(state.passes(group) == 0 ? 0 : 1 + random.nextInt(passes.size() - 1));
            List<ForkData> forks = new ArrayList<>(
                    new TreeMap<>(passes.get(random.nextInt(passes.size())).forks()).values());
            if (group < trial.slowed) {
                Collections.shuffle(forks, random);
                forks.set(1, slowed(forks.get(1), 1 + trial.percent / 100.0));
            }
            state.add(new Pass(group, Map.of(0, forks.get(0), 1, forks.get(1)), Map.of(), timed.seconds()));
        }
        RunData run = state.result();
        return new Tally(
                run.results().stream().mapToDouble(CaseData::elapsedSeconds).sum(),
                run.comparisons().subList(0, trial.slowed),
                run.comparisons().subList(trial.slowed, trial.cases));
    }

    /** Exact counts, with so many percent more bytecodes. */
    private static Counted counted(CaseId id, int percent) {
        double ratio = 1 + percent / 100.0;
        WorkChange change = new WorkChange(
                ratio,
                new Interval(ratio, ratio, ratio),
                percent > 0 ? AllocationChange.Verdict.MORE : AllocationChange.Verdict.SAME,
                new WorkCriterion(Settings.DEFAULTS).threshold(),
                new WorkChange.Totals(1, 0, 0, 0, 0),
                new WorkChange.Totals(ratio, 0, 0, 0, 0),
                List.of(),
                "");
        return new Counted(id, null, null, change, "", 0, null);
    }

    /** Its allocation stays as it was. */
    private static ForkData slowed(ForkData fork, double ratio) {
        ForkData.Times times = fork.times();
        Double matched = times.matchedNs();
        return new ForkData(
                new ForkData.Times(
                        times.timeNs() * ratio,
                        times.anyCoreNs() * ratio,
                        matched == null ? null : matched * ratio,
                        times.gcNs() * ratio,
                        times.rawNs() * ratio,
                        times.bytesPerOp(),
                        times.cpuNs()),
                fork.core(),
                fork.progress(),
                fork.counts(),
                fork.taints(),
                fork.trend(),
                fork.distribution(),
                fork.timeline(),
                fork.metrics(),
                fork.latencies(),
                null,
                fork.jitPlan());
    }

    /** The shares are of the slowed cases, if there are any. */
    private String row(Trial trial, int tables, List<String> options) {
        List<String> given = Stream.concat(Stream.of("--threshold=" + trial.threshold), options.stream())
                .toList();
        List<Tally> all = IntStream.range(0, tables)
                .parallel()
                .mapToObj(seed -> table(trial, given, new Random(new SplittableRandom(seed).nextLong())))
                .toList();
        List<ComparisonData> judged = all.stream()
                .flatMap(tally -> (trial.slowed > 0 ? tally.slowed : tally.others).stream())
                .toList();
        Function<Predicate<ComparisonData>, String> share = test ->
                Units.fixed(100.0 * (double) judged.stream().filter(test).count() / judged.size(), 1) + "%";
        Function<Predicate<ComparisonData>, String> alarms = test -> trial.slowed == trial.cases
                ? ""
                : all.stream()
                                .filter(tally -> tally.others.stream().anyMatch(test))
                                .count() + " of " + tables;
        return Scores.row(Stream.of(
                Integer.toString(trial.cases),
                trial.slowed == 0
                        ? "none"
                        : trial.percent + "% in " + (trial.slowed == trial.cases ? "all" : trial.slowed),
                trial.counted ? "more" : "same",
                trial.threshold,
                Units.fixed(Stats.mean(Stats.of(all, Tally::seconds)) / trial.cases, 1),
                share.apply(each -> each.details().notSlower()),
                share.apply(ComparisonData::mayBeSlower),
                share.apply(each -> each.verdict() == Verdict.SLOWER),
                alarms.apply(each -> each.verdict() == Verdict.SLOWER),
                alarms.apply(LikelyRegression::is)));
    }

    /** The table of the manual's page on accuracy. */
    String report(int tables, List<String> options) {
        return Scores.table(
                Stream.of(
                                new Trial(8, 0, 0, false, "5%"),
                                new Trial(8, 0, 0, false, "2%"),
                                new Trial(1, 0, 0, false, "2%"),
                                new Trial(100, 0, 0, false, "2%"),
                                new Trial(8, 8, 5, true, "2%"),
                                new Trial(8, 1, 5, true, "2%"),
                                new Trial(8, 8, 5, false, "2%"),
                                new Trial(8, 1, 5, false, "2%"),
                                new Trial(8, 8, 2, false, "2%"),
                                new Trial(8, 8, 5, false, "5%"),
                                new Trial(8, 8, 10, false, "5%"))
                        .map(trial -> row(trial, trial.cases > 8 ? Math.max(1, tables / 4) : tables, options))
                        .toList(),
                "Cases",
                "Slowdown",
                "Counts",
                "Threshold",
                "Seconds a case",
                "Passed",
                "`inconclusive`",
                "`slower`",
                "Tables with a false `slower`",
                "With a false status 3");
    }
}
