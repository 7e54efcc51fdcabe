package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.SharedVariance;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.noise.TopClock;
import dev.mark9.internal.judge.verdict.ComparisonTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** A run so far: its plan, and what its events have shown. It can give a result at any moment, from any thread. */
public final class RunState {
    private final RunPlan runPlan;
    private final Shared shared;

    /** The groups that are being timed, or have been. */
    private final Map<Integer, GroupResults> timed = new TreeMap<>();

    private final Map<Integer, Counted> counts = new HashMap<>();
    private final Map<Integer, Impact> impacts = new HashMap<>();
    private final Map<Integer, StopReason> stopped = new HashMap<>();
    private boolean ended;

    public RunState(RunPlan runPlan) {
        this.runPlan = runPlan;
        Aim aim = Aim.of(runPlan.run());
        Settings settings = aim.settle(Settings.parse(runPlan.settings()));
        shared = new Shared(
                aim,
                settings,
                new ComparisonTable(settings, runPlan.comparisons()),
                new TableBudget(),
                new QuietForks(),
                new TopClock(),
                new SharedVariance<>());
        if (runPlan.reach() == null) {
            Map<CaseId, Counted> counted =
                    runPlan.counts().stream().collect(Collectors.toMap(Counted::id, each -> each));
            Map<CaseId, Impact> touched =
                    runPlan.impacts().stream().collect(Collectors.toMap(Impact::id, each -> each));
            for (int group = 0; group < runPlan.groups().size(); group++) {
                CaseId key = runPlan.groups().get(group).get(0).id().on("");
                counts.compute(group, (index, none) -> counted.get(key));
                impacts.compute(group, (index, none) -> touched.get(key));
                admit(group);
            }
            ended = true;
        }
    }

    public RunPlan runPlan() {
        return runPlan;
    }

    Settings settings() {
        return shared.settings();
    }

    public synchronized void add(Event event) {
        if (event instanceof Pass pass) {
            addPass(pass);
        } else if (event instanceof Event.Surveyed surveyed) {
            counts.put(surveyed.group(), surveyed.counted());
            impacts.compute(surveyed.group(), (index, earlier) -> surveyed.impact());
        } else if (event instanceof Event.Admitted admitted) {
            admitted.groups().forEach(this::admit);
            shared.table().resize(timed.size());
            // A change has to stand at the smaller part of the chance of error that each case of a larger table gets.
            timed.keySet().stream().filter(this::hasChange).forEach(this::review);
        }
    }

    private void admit(int group) {
        timed.put(group, GroupResults.of(runPlan.groups().get(group), counts.get(group), shared));
    }

    private GroupResults group(int group) {
        return Objects.requireNonNull(timed.get(group));
    }

    private boolean hasChange(int group) {
        return group(group).comparisons().stream().anyMatch(ComparisonData::isChange);
    }

    private void addPass(Pass pass) {
        boolean quieter = false;
        for (Map.Entry<Integer, ForkData> fork : pass.forks().entrySet()) {
            shared.clock().add(fork.getValue());
            quieter |= shared.quiet()
                    .add(runPlan.groups().get(pass.group()).get(fork.getKey()).environment(), fork.getValue());
        }

        group(pass.group()).add(pass);
        review(pass.group());
        for (int group : timed.keySet()) {
            // Cases that met what has turned out to be a busy core get their chance of quiet forks.
            if (quieter && passes(group) > 0 && !(shared.aim() == Aim.VERDICT && isFinished(group))) {
                review(group);
            } else if (!isFinished(group)) {
                stopIfDue(group);
            }
        }
    }

    private void review(int group) {
        stopped.remove(group);
        group(group).look(false);
        stopIfDue(group);
    }

    private void stopIfDue(int group) {
        GroupResults results = group(group);
        Optional<StopReason> reason = results.stopReason();
        if (reason.isPresent() && results.isUndecided()) {
            results.look(true);
            // The last look's narrower interval can show a likely regression, and that has more time than other cases.
            if (results.isLikelyRegression()) {
                reason = results.stopReason();
            }
        }
        reason.ifPresent(why -> stopped.put(group, why));
    }

    /** Judges every group on the passes that it has. One that has none stays unfinished. */
    public synchronized void close() {
        shared.budget().close();
        pending().forEach(this::stopIfDue);
    }

    public synchronized boolean isClosed() {
        return shared.budget().isClosed();
    }

    /** Notes that no more will be counted or admitted. Until then the result is not complete. */
    public synchronized void end() {
        ended = true;
    }

    /**
     * The group that should have the next pass; empty if none needs one.
     *
     * @param busy those that are being measured
     */
    public synchronized Optional<Integer> next(Set<Integer> busy, Random random) {
        List<Integer> open = new ArrayList<>(isClosed() ? List.of() : pending());
        open.removeAll(busy);
        Collections.shuffle(open, random);
        return open.stream().min(Comparator.comparing(this::group, Scheduler.order()));
    }

    /** The groups that have been admitted. */
    public synchronized List<Integer> admitted() {
        return List.copyOf(timed.keySet());
    }

    /** Those of them that need another pass. */
    public synchronized List<Integer> pending() {
        return timed.keySet().stream().filter(group -> !isFinished(group)).toList();
    }

    public synchronized boolean isFinished(int group) {
        return stopped.containsKey(group);
    }

    synchronized boolean isAdmitted(int group) {
        return timed.containsKey(group);
    }

    /** What counting has found of a group, or why it failed; empty if it has not been tried. */
    public synchronized Optional<Counted> counts(int group) {
        return Optional.ofNullable(counts.get(group));
    }

    /** Whether a group's sides have been counted, and so have run at the same time. */
    public boolean isCounted(int group) {
        return counts(group).filter(each -> each.whyNot().isEmpty()).isPresent();
    }

    /** How the change touches a group; empty if that has not been looked at. */
    public synchronized Optional<Impact> impact(int group) {
        return Optional.ofNullable(impacts.get(group));
    }

    /** The cases of a group that have not failed. */
    public synchronized List<Integer> running(int group) {
        return group(group).running();
    }

    public synchronized int passes(int group) {
        return group(group).passes();
    }

    /** The comparisons of a group that has been admitted, as they stand. */
    public synchronized List<ComparisonData> comparisons(int group) {
        return group(group).comparisons();
    }

    /** Why a group's benchmark cannot link against the old side, if that is all that is wrong. */
    synchronized Optional<Failure> unlinked(int group) {
        return group(group).unlinked();
    }

    /** What a group's next pass is likely to take. */
    public synchronized double passSeconds(int group) {
        return passes(group) > 0 ? group(group).time.passSeconds() : usualPassSeconds();
    }

    /** The lower median, with a guess among the passes, so that one slow case does not stand for all that have had none. */
    private double usualPassSeconds() {
        double guess = shared.aim().guessPassSeconds(settings());
        double[] known = timed.values().stream()
                .filter(group -> group.passes() > 0)
                .mapToDouble(group -> group.time.passSeconds())
                .toArray();
        return known.length == 0
                ? 0
                : DoubleStream.concat(Arrays.stream(known), DoubleStream.of(guess))
                        .sorted()
                        .toArray()[known.length / 2];
    }

    /** How much timing is likely to be left. */
    public synchronized double secondsLeft() {
        return Scheduler.secondsLeft(pending().stream().map(this::group).toList(), shared.budget(), usualPassSeconds());
    }

    /** The results of one timed group's cases, with their warnings. */
    public synchronized List<CaseData> results(int group) {
        return group(group).results(runPlan, stopped.getOrDefault(group, StopReason.INTERRUPTED));
    }

    public synchronized RunData result() {
        return new Assembly(this).result(ended);
    }
}
