package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edits that {@code watch} has measured, and its words for them. Any thread may use it. */
public final class Attempts {
    /** The latest so many are shown, and the best. */
    private static final int SHOWN = 6;

    private final List<Attempt> all = new ArrayList<>();

    /** One saved state of the work tree. */
    public static final class Attempt {
        public final int number;

        /** A snapshot of it. */
        public final String commit;

        private final String files;

        /** Each case's work and time against the start, and its time against the attempt before, as far as they are known. */
        private final Map<CaseId, Double> work = new ConcurrentHashMap<>();

        private volatile List<ComparisonData> time = List.of();
        private volatile List<ComparisonData> step = List.of();

        private Attempt(int number, String commit, List<String> edited) {
            this.number = number;
            this.commit = commit;
            files = Differences.some(
                    edited.stream().map(name -> name.replaceFirst(".*/", "")).toList());
        }

        public String title() {
            return "Attempt " + number + ": " + files;
        }

        public boolean isCounted() {
            return !work.isEmpty();
        }

        public boolean hasCounted(CaseId id) {
            return work.containsKey(id);
        }

        /** Notes a case's work, and says it with its causes. */
        public List<String> counted(
                CaseId id, @Nullable WorkChange change, Effects effects, Optional<Attempt> earlier) {
            double ratio = change == null ? 1 : change.ratio();
            work.put(id, ratio);
            if (change == null) {
                return List.of();
            }
            String step = earlier.filter(each -> each.hasCounted(id))
                    .map(each -> ", and " + Units.change(ratio / each.work.getOrDefault(id, 1.0)) + " against attempt "
                            + each.number)
                    .orElse("");
            return Stream.concat(
                            Stream.of(name(id) + ": work " + WorkTables.ratio(change) + step),
                            Stream.concat(
                                            change.verdict() == AllocationChange.Verdict.SAME
                                                    ? Stream.empty()
                                                    : Causes.lines(change),
                                            EffectLines.of(effects, true).stream())
                                    .flatMap(String::lines)
                                    .map(line -> "    " + line))
                    .toList();
        }

        /** Notes the times against the start, or against the attempt before. */
        public void timed(List<ComparisonData> comparisons, boolean againstStart) {
            if (againstStart) {
                time = comparisons;
            } else {
                step = comparisons;
            }
        }

        /** What makes one attempt better than another: its time once every case has a verdict, unless it has changed an answer. */
        private OptionalDouble score() {
            return time.isEmpty()
                            || time.stream()
                                    .anyMatch(each -> (each.mayBeSlower()
                                                    && each.untimedWork().isEmpty())
                                            || each.effects().answersDiffer())
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(mean(time.stream()
                            .map(each -> each.untimedWork()
                                    .map(WorkChange::ratio)
                                    .orElse(each.ratio().value()))));
        }
    }

    public synchronized Attempt begin(String commit, List<String> edited) {
        all.add(new Attempt(all.size() + 1, commit, edited));
        return all.get(all.size() - 1);
    }

    /** The latest before one that got as far as being counted. */
    public synchronized Optional<Attempt> before(Attempt attempt) {
        return all.stream()
                .limit(attempt.number - 1L)
                .filter(Attempt::isCounted)
                .reduce((first, second) -> second);
    }

    private static String name(CaseId id) {
        return Labels.of(Labels.brief(id.benchmark()), id.params(), "");
    }

    /** One case's time so far. The last argument names what it is set against, unless that is the start. */
    public static String time(ComparisonData comparison, boolean last, String against) {
        return name(comparison.id()) + ": time " + Wording.ratio(comparison.ratio()) + against + " after "
                + Units.count(comparison.pairs(), "pair")
                + (last ? ": " + Headline.word(comparison, new Thresholds(Settings.DEFAULTS)) : "");
    }

    private static double mean(Stream<Double> ratios) {
        return Math.exp(ratios.mapToDouble(Math::log).average().orElse(0));
    }

    /** The geometric mean, with the verdicts. */
    private static String cell(List<ComparisonData> comparisons) {
        List<ComparisonData> timed = comparisons.stream()
                .filter(each -> each.untimedWork().isEmpty())
                .toList();
        return timed.isEmpty()
                ? ""
                : Units.change(mean(timed.stream().map(each -> each.ratio().value()))) + " "
                        + timed.stream()
                                .map(each -> Headline.word(each, new Thresholds(Settings.DEFAULTS)))
                                .distinct()
                                .collect(Collectors.joining(", "));
    }

    /** The table of the attempts that were counted, if there are any, and the command that brings the best one back, which the first argument gives for an attempt's number. */
    public synchronized void write(IntFunction<String> waysBack, Screen screen, Writer out) throws IOException {
        List<Attempt> counted = all.stream().filter(Attempt::isCounted).toList();
        Optional<Attempt> best = counted.stream()
                .filter(each -> each.score().orElse(1) < 1)
                .min(Comparator.comparingDouble(each -> each.score().orElseThrow()));
        if (counted.isEmpty()) {
            return;
        }
        Page page = new Page();
        page.add(new Page.Table(
                List.of("attempt", "edited", "work", "time", "against the one before", ""),
                2,
                true,
                counted.stream()
                        .filter(each ->
                                counted.indexOf(each) >= counted.size() - SHOWN || best.equals(Optional.of(each)))
                        .map(each -> new Page.Row(
                                List.of(
                                        Integer.toString(each.number),
                                        each.files,
                                        Units.change(mean(each.work.values().stream())),
                                        cell(each.time),
                                        cell(each.step),
                                        best.equals(Optional.of(each)) ? "best" : ""),
                                best.equals(Optional.of(each)) ? Page.Tone.GOOD : Page.Tone.PLAIN))
                        .toList()));
        Attempt named = best.orElse(counted.get(counted.size() - 1));
        page.add(new Page.Verbatim("To get attempt " + named.number + " back:", waysBack.apply(named.number)));
        out.write("\n");
        TextFormat.write(page, screen, out);
    }
}
