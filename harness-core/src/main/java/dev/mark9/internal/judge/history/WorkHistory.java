package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.WorkComparison;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where the counted work changed over a series of runs. Counts need no model of the noise, so each run is compared with the
 * one before it.
 *
 * @param runs oldest first
 * @param changes the newest first
 * @param faults why the newest run cannot be judged whole
 */
public record WorkHistory(List<History.Run> runs, List<Change> changes, List<String> faults) {
    /**
     * A case whose work is not the same in two runs.
     *
     * @param before the index of the earlier run
     * @param newest whether the later one is the newest run, or a shard of it
     */
    public record Change(String name, int before, int after, boolean newest, WorkChange work) {}

    private record Point(int run, CaseData result) {}

    /**
     * Reads runs, by the names of their files. They are put in order by their start.
     *
     * @throws BadInput if one has no counts
     */
    public static WorkHistory of(Map<String, RunData> files, Settings settings) {
        List<Map.Entry<String, RunData>> ordered = files.entrySet().stream()
                .sorted(Comparator.comparing(
                        file -> Snapshot.started(file.getValue().run()).orElse(Instant.EPOCH)))
                .toList();
        List<RunData> runs = ordered.stream().map(Map.Entry::getValue).toList();
        RunInfo last = runs.get(runs.size() - 1).run();
        int firstNewest = runs.size() - 1;
        while (firstNewest > Math.max(0, runs.size() - last.shard().count())
                && runs.get(firstNewest - 1).run().isOfSameSuite(last)) {
            firstNewest--;
        }
        Map<String, Point> latest = new TreeMap<>();
        List<Change> changes = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            RunData data = runs.get(run);
            if (data.isTimed()) {
                throw new BadInput(ordered.get(run).getKey()
                        + " has times, and --work-only reads the results of mark9 count. Move it out of the history.");
            }
            for (Map.Entry<CaseId, CaseData> entry : data.current().entrySet()) {
                String name = entry.getKey().label();
                CaseData result = entry.getValue();
                Point before = latest.get(name);
                if (!result.ok() && run >= firstNewest) {
                    faults.add(name + " failed");
                } else if (result.ok()) {
                    latest.put(name, new Point(run, result));
                    if (before != null) {
                        WorkChange work =
                                new WorkComparison(settings).judge(runs.get(before.run), before.result, data, result);
                        changes.add(0, new Change(name, before.run, run, run >= firstNewest, work));
                    }
                }
            }
        }
        int newest = firstNewest;
        if (runs.size() - newest < last.shard().count()) {
            faults.add("the newest run lacks a shard");
        }
        latest.forEach((name, point) -> {
            if (point.run < newest
                    && point.run >= newest - last.shard().count()
                    && !faults.contains(name + " failed")) {
                faults.add(name + " is missing");
            }
        });
        changes.removeIf(change -> change.work.verdict() == AllocationChange.Verdict.SAME);
        return new WorkHistory(
                ordered.stream()
                        .map(file -> new History.Run(
                                file.getKey(),
                                file.getValue().run().commit(),
                                file.getValue().run().label(),
                                file.getValue().run().startedAt()))
                        .toList(),
                changes,
                faults);
    }

    /** The verdict on the newest run. */
    public Outcome gate() {
        List<String> more = new ArrayList<>();
        List<String> unjudged = new ArrayList<>(faults);
        for (Change change : changes.stream().filter(Change::newest).toList()) {
            if (change.work.isMore()) {
                more.add(change.name + " does more work than in the run before: " + Units.change(change.work.ratio()));
            } else if (change.work.isLikelyMore()) {
                unjudged.add(change.name + " likely does more work, but " + change.work.reason());
            }
        }
        return new Outcome(
                !faults.isEmpty() || (more.isEmpty() && !unjudged.isEmpty())
                        ? Outcome.FAILED
                        : more.isEmpty() ? Outcome.DONE : Outcome.REGRESSION,
                Stream.concat(unjudged.stream(), more.stream()).toList());
    }
}
