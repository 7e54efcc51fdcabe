package dev.mark9.corpus;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.launch.ReplayLauncher;
import dev.mark9.internal.run.Replay;
import dev.mark9.internal.schedule.Pass;
import dev.mark9.internal.schedule.RunPlan;
import dev.mark9.internal.schedule.RunState;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws whole tables from recorded pairs of identical code, and has the real scheduler and verdicts judge them. A pair is
 * drawn with replacement and its sides in either order, so the true ratio is exactly what is planted.
 */
final class Resampling {
    private final Map<String, List<Pass>> pairs = new TreeMap<>();
    private final RunData recorded;

    Resampling(Condition condition, List<String> benchmarks) {
        RunData last = null;
        for (String benchmark : benchmarks) {
            ReplayLauncher inOrder = new ReplayLauncher(condition.recordings(), OptionalLong.empty());
            Settings settings =
                    Settings.parse(List.of("--forks=" + inOrder.recorded().get(benchmark)));
            List<Pass> passes = new ArrayList<>();
            last = new Replay(inOrder, settings).compare(List.of(benchmark), 0, passes::add);
            pairs.put(benchmark, passes);
        }
        recorded = Objects.requireNonNull(last);
    }

    /** One row of figures, from so many tables of so many cases. */
    List<String> row(int tables, int cases, double percent, List<String> options) {
        List<Tally> all = IntStream.range(0, tables)
                .parallel()
                .mapToObj(seed -> Tally.of(
                        table(cases, 1 + percent / 100, options, new Random(new SplittableRandom(seed).nextLong()))))
                .toList();
        List<String> cells =
                new ArrayList<>(List.of(Units.fixed(Stats.mean(Stats.of(all, Tally::seconds)) / cases, 1)));
        for (Verdict verdict : List.of(Verdict.SAME, Verdict.INCONCLUSIVE, Verdict.SLOWER)) {
            double mean = Stats.mean(Stats.of(all, tally -> Collections.frequency(tally.verdicts, verdict)));
            cells.add(Units.fixed(100 * mean / cases, 1) + "%");
        }
        long alarms = all.stream()
                .filter(tally -> tally.verdicts.contains(Verdict.SLOWER) || tally.verdicts.contains(Verdict.FASTER))
                .count();
        cells.add(alarms + " of " + tables);
        return cells;
    }

    private record Tally(double seconds, List<Verdict> verdicts) {
        static Tally of(RunData run) {
            return new Tally(
                    run.results().stream().mapToDouble(CaseData::elapsedSeconds).sum(),
                    run.comparisons().stream().map(ComparisonData::verdict).toList());
        }
    }

    private RunData table(int cases, double ratio, List<String> options, Random random) {
        List<List<Pass>> benchmarks = new ArrayList<>(pairs.values());
        Collections.shuffle(benchmarks, random);
        List<List<CaseInfo>> groups = IntStream.range(0, cases)
                .mapToObj(i -> Stream.of("old", "new")
                        .map(side -> new CaseInfo("case" + i, Map.of(), side, 0, 1, Set.of(), ModeData.PLAIN, 0))
                        .toList())
                .toList();
        RunState state = new RunState(new RunPlan(
                RunData.FORMAT_VERSION,
                recorded.run(),
                options,
                recorded.environments(),
                groups,
                List.of(),
                cases,
                "",
                "",
                List.of(),
                List.of(),
                0,
                List.of()));
        while (!state.pending().isEmpty()) {
            int group = state.next(Set.of(), random).orElseThrow();
            List<Pass> passes = benchmarks.get(group % benchmarks.size());
            // A case's first pass is its longest.
            Pass timed = passes.get(state.passes(group) == 0 ? 0 : 1 + random.nextInt(passes.size() - 1));
            List<ForkData> forks = new ArrayList<>(
                    passes.get(random.nextInt(passes.size())).forks().values());
            Collections.shuffle(forks, random);
            state.add(new Pass(
                    group, Map.of(0, forks.get(0), 1, slowed(forks.get(1), ratio)), Map.of(), timed.seconds()));
        }
        return state.result();
    }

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

    /** The tables of the manual's page on accuracy. */
    String report(int tables, List<String> options) {
        record Trial(int cases, double percent, String threshold) {}
        List<String> rows = new ArrayList<>();
        for (Trial trial : List.of(
                new Trial(8, 0, "5%"),
                new Trial(8, 0, "2%"),
                new Trial(8, 5, "2%"),
                new Trial(8, 2, "2%"),
                new Trial(8, 5, "5%"),
                new Trial(1, 0, "2%"),
                new Trial(200, 0, "2%"))) {
            List<String> given = Stream.concat(Stream.of("--threshold=" + trial.threshold), options.stream())
                    .toList();
            rows.add(Scores.row(Stream.concat(
                    Stream.of(Integer.toString(trial.cases), Math.round(trial.percent) + "%", trial.threshold),
                    row(trial.cases > 8 ? Math.max(1, tables / 4) : tables, trial.cases, trial.percent, given)
                            .stream())));
        }
        return Scores.table(
                rows,
                "Cases",
                "Slowdown",
                "Threshold",
                "Seconds a case",
                "`same`",
                "`inconclusive`",
                "`slower`",
                "Tables with `slower` or `faster`");
    }
}
