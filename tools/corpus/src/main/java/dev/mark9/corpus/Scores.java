package dev.mark9.corpus;

import dev.mark9.corpus.trace.Replay;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays conditions through the policy, and prints how it did as Markdown tables. */
final class Scores {
    private final int seeds;
    private final List<String> options;
    private final List<String> runs = new ArrayList<>();
    private final List<String> pairs = new ArrayList<>();

    /** Of every figure, interval, verdict and time. Two policies with one checksum did the same. */
    private long checksum;

    private record Outcome(RunData run, double overruns) {}

    Scores(int seeds, List<String> options) {
        this.seeds = seeds;
        this.options = options;
    }

    void add(Condition condition, boolean heldOut) throws IOException {
        List<String> benchmarks = condition.benchmarks(heldOut);
        String name = condition.folder().getFileName() + (heldOut ? ", held out" : "");
        if (benchmarks.isEmpty()) {
            return;
        } else if (!condition.isPaired()) {
            addRuns(name, replay(condition, replay -> replay.run(benchmarks)), condition.longAnswers());
            return;
        }
        for (int percent : new int[] {0, 5}) {
            List<Outcome> outcomes = replay(condition, replay -> replay.compare(benchmarks, percent));
            List<ComparisonData> all = outcomes.stream()
                    .flatMap(outcome -> outcome.run().comparisons().stream())
                    .toList();
            pairs.add(row(Stream.of(
                            Stream.of(
                                    name,
                                    percent == 0 ? "the same code" : percent + "% slower",
                                    Units.fixed(
                                            2 * Stats.mean(Stats.of(results(outcomes), CaseData::elapsedSeconds)), 1)),
                            Stream.of(Verdict.SAME, Verdict.INCONCLUSIVE, Verdict.SLOWER, Verdict.FASTER)
                                    .map(verdict -> share(all, each -> each.verdict() == verdict)),
                            Stream.of(overruns(outcomes)))
                    .flatMap(cells -> cells)));
        }
    }

    private void addRuns(String name, List<Outcome> outcomes, Map<String, Double> answers) {
        List<CaseData> results = results(outcomes);
        Function<CaseData, Double> answer = result -> Objects.requireNonNull(answers.get(result.benchmark()));
        double[] errors =
                Stats.of(results, result -> Math.abs(Math.log(result.time().value() / answer.apply(result))));
        runs.add(row(Stream.of(
                name,
                Units.fixed(Stats.mean(Stats.of(results, CaseData::elapsedSeconds)), 1),
                Units.fixed(
                        Stats.mean(Stats.of(results, result -> result.forks().size())), 1),
                Units.percent(Stats.median(errors)),
                Units.percent(Stats.mean(errors)),
                share(
                        results,
                        result -> result.time().low() <= answer.apply(result)
                                && answer.apply(result) <= result.time().high()),
                Units.percent(
                        Stats.median(Stats.of(results, result -> result.time().relativeError()))),
                share(
                        results,
                        result -> result.warnings().stream()
                                .anyMatch(note -> !note.id().equals("gc-heavy"))),
                overruns(outcomes))));
    }

    private List<Outcome> replay(Condition condition, Function<Replay, RunData> command) {
        List<Outcome> outcomes = IntStream.rangeClosed(1, seeds)
                .parallel()
                .mapToObj(seed -> {
                    Replay replay = condition.replay(seed, options);
                    return new Outcome(command.apply(replay), replay.launcher().overrunShare());
                })
                .toList();
        for (Outcome outcome : outcomes) {
            outcome.run()
                    .results()
                    .forEach(result -> digest(
                            result.time(),
                            result.withGc(),
                            result.raw(),
                            result.elapsedSeconds(),
                            result.counts().discards(),
                            result.warnings().stream().map(WarningData::id).toList()));
            outcome.run().comparisons().forEach(comparison -> digest(comparison.ratio(), comparison.verdict()));
        }
        return outcomes;
    }

    private void digest(Object... figures) {
        checksum = 31 * checksum + Arrays.toString(figures).hashCode();
    }

    private static List<CaseData> results(List<Outcome> outcomes) {
        return outcomes.stream()
                .flatMap(outcome -> outcome.run().results().stream())
                .toList();
    }

    private static <T> String share(List<T> all, Predicate<T> test) {
        return Math.round(100.0 * (double) all.stream().filter(test).count() / all.size()) + "%";
    }

    private static String overruns(List<Outcome> outcomes) {
        return Math.round(100 * Stats.mean(Stats.of(outcomes, Outcome::overruns))) + "%";
    }

    static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }

    static String table(List<String> rows, String... header) {
        return rows.isEmpty()
                ? ""
                : row(Stream.of(header)) + "\n" + "|---".repeat(header.length) + "|\n" + String.join("\n", rows)
                        + "\n\n";
    }

    @Override
    public String toString() {
        return table(
                        runs,
                        "`run`",
                        "Seconds a case",
                        "Forks",
                        "Median error",
                        "Mean error",
                        "Intervals that hold",
                        "Median half-width",
                        "Warned",
                        "Past the trace")
                + table(
                        pairs,
                        "`compare`",
                        "New side",
                        "Seconds a case",
                        "`same`",
                        "`inconclusive`",
                        "`slower`",
                        "`faster`",
                        "Past the trace")
                + "Checksum of all figures: " + Long.toHexString(checksum);
    }
}
