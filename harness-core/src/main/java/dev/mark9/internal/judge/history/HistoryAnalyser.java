package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.history.History.Finding;
import dev.mark9.internal.judge.history.History.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what changed over a series of runs. */
public final class HistoryAnalyser {
    /** The fewest runs that show a case's noise. */
    public static final int MIN_RUNS = TimeSeries.MIN_RUNS;

    private static final double SUSPICIOUS = 0.5;
    /** Two runs within this many standard deviations are at one level. */
    private static final double ALIKE = 5;

    private static final int MIN_SHARED = 3;
    private static final double SHARED_SHARE = 0.3;

    private final List<Snapshot> snapshots;
    private final double threshold;
    private final Map<String, List<Entry>> cases = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();

    private record Entry(int run, Snapshot.Point point) {}

    private HistoryAnalyser(List<Snapshot> snapshots, double threshold) {
        this.snapshots = snapshots;
        this.threshold = threshold;
        for (int i = 0; i < snapshots.size(); i++) {
            int run = i;
            snapshots
                    .get(run)
                    .points()
                    .forEach((name, point) -> cases.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(new Entry(run, point)));
        }
    }

    /** Orders the runs by their start if all know it, as JMH's do not, and otherwise leaves them as they are. */
    public static History read(List<Snapshot> snapshots, double threshold, List<String> faults) {
        return new HistoryAnalyser(
                        areDated(snapshots)
                                ? snapshots.stream()
                                        .sorted(Comparator.comparing(snapshot -> Snapshot.started(snapshot.info())
                                                .orElseThrow()))
                                        .toList()
                                : snapshots,
                        threshold)
                .read(faults);
    }

    public static boolean areDated(List<Snapshot> snapshots) {
        return snapshots.stream()
                .allMatch(snapshot -> Snapshot.started(snapshot.info()).isPresent());
    }

    private History read(List<String> knownFaults) {
        List<History.Series> series = new ArrayList<>();
        cases.forEach((name, entries) -> {
            double noise = 0;
            boolean judged = false;
            for (List<Entry> strand : strands(name, entries)) {
                noise = Math.max(noise, examine(name, strand));
                judged |= strand.size() > MIN_RUNS
                        && strand.get(strand.size() - 1).run()
                                == entries.get(entries.size() - 1).run();
            }
            series.add(new History.Series(
                    name,
                    entries.stream().mapToInt(Entry::run).toArray(),
                    Stats.of(entries, entry -> entry.point().nanos()),
                    Stats.of(entries, entry -> entry.point().relativeError()),
                    noise,
                    entries.get(entries.size() - 1).point().seconds(),
                    judged));
        });
        findShared();
        List<String> faults = new ArrayList<>(knownFaults);
        faults.addAll(findMissing());
        findings.sort(Comparator.comparing(Finding::kind).thenComparing(finding -> -finding.after()));
        Snapshot newest = snapshots.get(snapshots.size() - 1);
        faults.addAll(newest.faults());
        newest.missingShards().forEach(shard -> faults.add("the newest run lacks shard " + shard));
        return new History(
                snapshots.stream()
                        .map(each -> new History.Run(
                                each.name(),
                                each.info().commit(),
                                each.info().label(),
                                each.info().startedAt()))
                        .toList(),
                series,
                findings,
                faults);
    }

    /** Names the cases that the newest run lacks. One that was removed on purpose is a fault only once: in the first run without it. */
    private List<String> findMissing() {
        int newest = snapshots.size() - 1;
        int previous = IntStream.range(0, newest)
                .filter(run -> snapshots.get(run).isWhole())
                .max()
                .orElse(0);
        List<String> faults = new ArrayList<>();
        cases.forEach((name, entries) -> {
            int last = entries.get(entries.size() - 1).run();
            if (last < newest
                    && !snapshots
                            .get(newest)
                            .unmeasured()
                            .contains(name.replaceFirst(" " + Pattern.quote(ModeData.MEMBER_PARAM) + "=.*", ""))) {
                findings.add(new Finding(Kind.MISSING, name, last, newest, 1, "the newest run lacks it"));
                if (last >= previous) {
                    faults.add(name + " is missing");
                }
            }
        });
        return faults;
    }

    /** Settings that follow one another make one strand. Settings that take turns, as a fleet's machines do, make one each. */
    private Collection<List<Entry>> strands(String name, List<Entry> entries) {
        Map<Map<String, String>, List<Entry>> bySetting = entries.stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.point().setting(), LinkedHashMap::new, Collectors.toList()));
        long changes = IntStream.range(1, entries.size())
                .filter(i -> !difference(entries.get(i - 1), entries.get(i)).isEmpty())
                .count();
        if (changes < bySetting.size()) {
            return List.of(entries);
        }
        List<Entry> commonest = Collections.max(bySetting.values(), Comparator.comparingInt(List::size));
        for (List<Entry> other : bySetting.values()) {
            double ratio = Math.exp(Stats.median(logs(other)) - Stats.median(logs(commonest)));
            if (Math.abs(Math.log(ratio)) > Math.log1p(threshold) && other.size() >= TimeSeries.MIN_RUNS) {
                findings.add(new Finding(
                        Kind.ENVIRONMENT,
                        name,
                        other.get(0).run(),
                        other.get(other.size() - 1).run(),
                        ratio,
                        "in " + other.size() + " runs with " + difference(commonest.get(0), other.get(0))));
            }
        }
        return bySetting.values();
    }

    /** Adds a strand's findings, and returns its noise. */
    private double examine(String name, List<Entry> strand) {
        int n = strand.size();
        if (n < TimeSeries.MIN_RUNS) {
            return 0;
        }
        double[] logs = steadiest(strand);
        TimeSeries series = new TimeSeries(logs, threshold, cases.size());
        OptionalDouble incline = series.incline();
        if (incline.isPresent()) {
            findings.add(new Finding(
                    Kind.INCLINE,
                    name,
                    strand.get(0).run(),
                    strand.get(n - 1).run(),
                    incline.getAsDouble(),
                    "over " + n + " runs"));
        } else {
            series.steps()
                    .forEach(step -> findings.add(change(
                            Kind.STEP, name, strand.get(step.index() - 1), strand.get(step.index()), step.ratio())));
        }
        if (n > TimeSeries.MIN_RUNS && strand.get(n - 1).run() == snapshots.size() - 1) {
            // A setting that changed one run earlier has not made a level of its own yet.
            boolean asBefore = difference(strand.get(n - 2), strand.get(n - 1)).isEmpty()
                    && Math.abs(logs[n - 1] - logs[n - 2]) <= Math.max(Math.log1p(threshold), ALIKE * series.noise);
            Entry before = strand.get(
                    asBefore
                                    && !difference(strand.get(n - 3), strand.get(n - 2))
                                            .isEmpty()
                            ? n - 3
                            : n - 2);
            new TimeSeries(Arrays.copyOf(logs, n - 1), threshold, cases.size())
                    .surprise(logs[n - 1])
                    .ifPresent(ratio -> findings.add(change(Kind.NEWEST, name, before, strand.get(n - 1), ratio)));
        }
        return series.noise;
    }

    private static Finding change(Kind kind, String name, Entry before, Entry after, double ratio) {
        String difference = difference(before, after);
        if (!difference.isEmpty()) {
            return new Finding(Kind.ENVIRONMENT, name, before.run(), after.run(), ratio, difference);
        } else if (ratio < SUSPICIOUS
                || (ratio < 1 && after.point().eliminated() && !before.point().eliminated())) {
            return new Finding(
                    Kind.SUSPICIOUS,
                    name,
                    before.run(),
                    after.run(),
                    ratio,
                    after.point().eliminated()
                            ? "now as fast as an empty method"
                            : "check that it still does the work");
        }
        return new Finding(kind, name, before.run(), after.run(), ratio, "");
    }

    private void findShared() {
        record Step(int run, boolean slower) {}
        Map<Step, List<Finding>> together = findings.stream()
                .filter(finding -> finding.kind() == Kind.STEP || finding.kind() == Kind.SUSPICIOUS)
                .collect(Collectors.groupingBy(finding -> new Step(finding.after(), finding.ratio() > 1)));
        for (List<Finding> steps : together.values()) {
            int after = steps.get(0).after();
            int all = snapshots.get(after).points().size();
            if (steps.size() >= Math.max(MIN_SHARED, SHARED_SHARE * all)) {
                findings.add(new Finding(
                        Kind.SHARED,
                        steps.size() + " of " + all + " cases",
                        after - 1,
                        after,
                        Stats.median(Stats.of(steps, Finding::ratio)),
                        "look at code that they share, or at the machine"));
            }
        }
    }

    private static String difference(Entry before, Entry after) {
        return after.point().setting().entrySet().stream()
                .filter(facet ->
                        !facet.getValue().equals(before.point().setting().get(facet.getKey())))
                .map(facet -> facet.getKey() + " " + facet.getValue() + ", not "
                        + before.point().setting().get(facet.getKey()))
                .collect(Collectors.joining("; "));
    }

    /** Cycles stand in for the time where one machine gauged them throughout and they vary less from run to run. */
    private static double[] steadiest(List<Entry> strand) {
        double[] times = logs(strand);
        if (strand.stream()
                .anyMatch(entry -> entry.point().cycles() <= 0
                        || !difference(strand.get(0), entry).isEmpty())) {
            return times;
        }
        double[] cycles = Stats.of(strand, entry -> Math.log(entry.point().cycles()));
        return movement(cycles) < movement(times) ? cycles : times;
    }

    private static double movement(double[] logs) {
        return IntStream.range(1, logs.length)
                .mapToDouble(i -> Math.abs(logs[i] - logs[i - 1]))
                .sum();
    }

    private static double[] logs(List<Entry> entries) {
        return Stats.of(entries, entry -> Math.log(entry.point().nanos()));
    }
}
