package dev.mark9.internal.measure.profile;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Explanation;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.ExplainWith;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.impact.ChangedFiles;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why cases are slower or faster, from profiles of both sides in extra forks. Nothing that happens here changes a verdict. */
public final class Explainer {
    /** Two forks of each side, since one launch may be compiled unlike the rest. */
    private static final int FORKS = 2;

    /** The counts of further cases still name their lines. Of tests only the slowest is profiled, if it can run twice and its counts do not explain it. */
    private static final int MAX_CASES = 3;

    private static final long TIME_NANOS = 1_000_000_000;
    private static final long ALLOCATION_NANOS = 300_000_000;
    /** What profiling a case usually takes. None is begun with less than this left of the time limit. */
    private static final double USUAL_SECONDS = 10;

    private final Settings settings;
    private final Workspace workspace;
    private final Calibrations calibrations;
    private final Console console;
    private final Launcher launcher;
    private boolean useAsync;
    private @Nullable Path asyncJar;

    public Explainer(Settings settings, Workspace workspace, Calibrations calibrations, Console console) {
        this.settings = settings.without(Options.SHOW_COMMAND).without(Options.JOBS);
        this.workspace = workspace;
        this.calibrations = calibrations;
        this.console = console;
        Launcher plain = Launcher.of(this.settings, workspace).lanes().get(0);
        launcher = plain.isolated().orElse(plain);
        useAsync = settings.get(Options.EXPLAIN) == ExplainWith.AUTO;
    }

    /**
     * The comparison with an explanation for the cases that changed most.
     *
     * @param secondsLeft what remains of the command's time limit
     */
    public RunData addTo(RunData run, Plan plan, java.util.function.DoubleSupplier secondsLeft) {
        Map<CaseId, ComparisonGroup> groups =
                plan.groups().stream().collect(Collectors.toMap(ComparisonGroup::key, group -> group));
        Map<CaseId, Explanation> found = new HashMap<>();
        List<ComparisonData> changed = run.comparisons().stream()
                .filter(each -> each.isChange()
                        && groups.containsKey(each.id().on(""))
                        && settings.get(Options.EXPLAIN) != ExplainWith.NONE
                        && !settings.has(Options.MAIN)
                        && (!run.ofTests()
                                || (each.verdict() == Verdict.SLOWER
                                        && !isExplainedByCounts(each)
                                        && !Objects.requireNonNull(
                                                        groups.get(each.id().on("")))
                                                .cases()
                                                .get(0)
                                                .mode()
                                                .is(Mode.COLD_START))))
                .sorted(Comparator.comparing((ComparisonData each) -> each.verdict() != Verdict.SLOWER)
                        .thenComparingDouble(
                                each -> -Math.abs(Math.log(each.ratio().value()))))
                .collect(Collectors.toMap(Explainer::cause, each -> each, (worst, other) -> worst, LinkedHashMap::new))
                .values()
                .stream()
                .limit(run.ofTests() ? 1 : MAX_CASES)
                .toList();
        for (ComparisonData each : changed) {
            console.status("Profiling " + each.label());
            found.put(
                    each.id(),
                    settings.isInProcess()
                            ? Explanation.lacking("It was not profiled, which needs forks.")
                            : secondsLeft.getAsDouble() < USUAL_SECONDS
                                    ? Explanation.lacking("The --time-limit left no time to profile it.")
                                    : explain(
                                            each,
                                            Objects.requireNonNull(
                                                    groups.get(each.id().on("")))));
        }
        console.status("");
        return run.withComparisons(run.comparisons().stream()
                .map(each -> each.explained(each.details().measuredBecause(), found.get(each.id())))
                .toList());
    }

    /** One profile is enough for the cases whose counts name the same line. */
    private static Object cause(ComparisonData comparison) {
        return Optional.ofNullable(comparison.details().work())
                .flatMap(WorkChange::cause)
                .orElse(comparison.id());
    }

    private Explanation explain(ComparisonData comparison, ComparisonGroup group) {
        Case older = group.cases().get(0);
        Case newer = group.cases().get(1);
        try (ChangedFiles changed = new ChangedFiles(older.side(), newer.side(), settings.workPaths())) {
            boolean allocation = ProfileDifference.allocationMoved(comparison);
            // A profile gives shares, which a neighbour hardly changes.
            Executor beside = comparison.oneAtATime().isEmpty()
                    ? task -> new Thread(task, "mark9-profile").start()
                    : Runnable::run;
            CompletableFuture<List<Samples>> before =
                    CompletableFuture.supplyAsync(() -> profile(older, FORKS, allocation), beside);
            CompletableFuture<List<Samples>> after =
                    CompletableFuture.supplyAsync(() -> profile(newer, FORKS, allocation), Runnable::run);
            CompletableFuture.allOf(before, after).join();
            Map<String, Explanation.Bytecode> known = new HashMap<>();
            return new ProfileDifference(
                            comparison,
                            before.join(),
                            after.join(),
                            method -> known.computeIfAbsent(method, changed::bytecodeOf))
                    .explain(useAsync ? "async-profiler" : "jfr");
        } catch (CompletionException e) {
            if (e.getCause() instanceof CancellationException cancelled) {
                throw cancelled;
            } else if (useAsync) {
                useAsync = false;
                return explain(comparison, group);
            }
            return Explanation.lacking("It could not be profiled: "
                    + (e.getCause() instanceof ForkFailed failed
                            ? failed.failure().cause()
                            : e.getMessage()) + ".");
        }
    }

    private synchronized Path asyncJar() {
        asyncJar = asyncJar == null ? AsyncProfile.unpack(workspace) : asyncJar;
        return asyncJar;
    }

    private List<Samples> profile(Case subject, int count, boolean allocation) {
        Case flagged = useAsync
                ? AsyncProfile.attach(subject.with(ProfiledFork.EXACT_FLAGS, List.of()), asyncJar())
                : subject.with(ProfiledFork.FLIGHT_FLAGS, List.of());
        List<Samples> forks = new ArrayList<>();
        while (forks.size() < count) {
            try (ProfiledFork profiled = new ProfiledFork(
                    flagged, calibrations.of(subject).environment(), settings, launcher, Console.SILENT)) {
                forks.add(
                        useAsync
                                ? AsyncProfile.of(profiled, TIME_NANOS, allocation ? ALLOCATION_NANOS : 0)
                                : flight(profiled, subject));
                profiled.fork.finish();
            }
        }
        return forks;
    }

    private Samples flight(ProfiledFork profiled, Case subject) {
        Path file = workspace.newFile(".jfr");
        try {
            return FlightReading.samples(
                    file,
                    profiled.recordFlight(file, 2 * TIME_NANOS) * subject.mode().threads());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether its work has grown by at least half as much as its time. */
    private static boolean isExplainedByCounts(ComparisonData comparison) {
        WorkChange work = comparison.details().work();
        return work != null
                && !work.lines().isEmpty()
                && 2 * (work.ratio() - 1) >= Math.min(1, comparison.ratio().value() - 1);
    }
}
