package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.verdict.StoredComparison;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a history keeps of one run, or of all its shards.
 *
 * @param missingShards those that have not been read yet
 * @param unmeasured the labels of the cases that failed, or that a comparison found unchanged
 * @param points by the case's label
 */
public record Snapshot(
        String name,
        RunInfo info,
        Set<Integer> missingShards,
        List<String> faults,
        Set<String> unmeasured,
        Map<String, Point> points) {
    /** Whether every case was run and gave a figure. */
    boolean isWhole() {
        return faults.isEmpty() && missingShards.isEmpty();
    }
    /**
     * One case in one run.
     *
     * @param cycles the same in processor cycles; 0 if the clock was not gauged
     * @param setting all that is not the code: the environment, the method and the mode
     */
    public record Point(
            double nanos,
            double cycles,
            double relativeError,
            double seconds,
            Map<String, String> setting,
            boolean eliminated) {}

    /** Adds a file to the nearest run in time that lacks it as a shard, or else as a run of its own. A comparison stands for its new side. */
    public static void add(
            List<Snapshot> snapshots, String name, RunData run, Function<Environment, Map<String, String>> facets) {
        if (run.smoke()) {
            throw new BadInput(name + " is from a smoke run, which measures nothing. Move it out of the history.");
        }
        StoredComparison.checkTimed(run);
        RunInfo info = run.run();
        Snapshot snapshot = snapshots.stream()
                .filter(each -> each.missingShards.contains(info.shard().index()) && areShardsOfOneRun(each.info, info))
                .min(Comparator.comparing(each -> Duration.between(
                                started(each.info).orElse(Instant.EPOCH),
                                started(info).orElse(Instant.EPOCH))
                        .abs()))
                .orElseGet(() -> {
                    Set<Integer> all = IntStream.rangeClosed(1, info.shard().count())
                            .boxed()
                            .collect(Collectors.toCollection(TreeSet::new));
                    snapshots.add(
                            new Snapshot(name, info, all, new ArrayList<>(), new HashSet<>(), new LinkedHashMap<>()));
                    return snapshots.get(snapshots.size() - 1);
                });
        snapshot.missingShards.remove(info.shard().index());
        if (!run.complete()) {
            snapshot.faults.add(name + " is incomplete");
        }
        run.unchanged().forEach(each -> snapshot.unmeasured.add(each.label()));
        Map<Setting, Map<String, String>> settings = new HashMap<>();
        for (Map.Entry<CaseId, CaseData> entry : run.current().entrySet()) {
            String label = entry.getKey().label();
            CaseData result = entry.getValue();
            if (!result.ok()) {
                snapshot.faults.add(label + " failed");
                snapshot.unmeasured.add(label);
                continue;
            }
            Map<String, String> setting =
                    settings.computeIfAbsent(new Setting(result.environment(), result.mode()), key -> {
                        Map<String, String> all = new LinkedHashMap<>(facets.apply(run.environmentOf(result)));
                        all.put("method", run.method());
                        all.put("mode, threads and batch", result.mode().kind().toString());
                        return all;
                    });
            boolean eliminated =
                    result.warnings().stream().anyMatch(note -> note.id().equals(WarningId.ELIMINATED.id()));
            snapshot.points.put(
                    label,
                    new Point(
                            result.withGc(),
                            Objects.requireNonNullElse(result.figures().cyclesPerOp(), 0.0)
                                    * result.withGc()
                                    / result.time().value(),
                            result.time().relativeError(),
                            result.elapsedSeconds(),
                            setting,
                            eliminated));
            // A slow member hardly moves its group's total.
            for (Metric member : result.metrics()) {
                double[] times = member.times(result.forks(), result.choice(), result.mode());
                if (member.isMember() && times.length > 0) {
                    snapshot.points.put(
                            label + " " + ModeData.MEMBER_PARAM + "=" + Labels.visible(member.name()),
                            new Point(
                                    Stats.mean(times),
                                    0,
                                    Optional.ofNullable(member.timeNs())
                                            .map(Interval::relativeError)
                                            .orElse(0.0),
                                    0,
                                    setting,
                                    false));
                }
            }
        }
    }

    private record Setting(int environment, ModeData mode) {}

    private static boolean areShardsOfOneRun(RunInfo one, RunInfo other) {
        return one.isOfSameSuite(other) && one.label().equals(other.label());
    }

    static Optional<Instant> started(RunInfo info) {
        try {
            return Optional.of(Instant.parse(info.startedAt()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
