package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.impact.ImpactAnalysis;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts a plan's cases and times nothing. No other work can disturb that, so it takes no lock and uses every core. */
record UntimedRun(Settings settings, Console console, Map<Calibrations.Key, Calibration> calibrated) {
    /** A result file keeps the methods that have this share of the work, for later comparisons to name lines by. */
    private static final double KEPT = 0.001;

    /** What came of one case, or of its two sides. */
    private record Part(List<CaseData> results, Optional<ComparisonData> comparison, Optional<Failure> unlinked) {}

    /**
     * Counts.
     *
     * @param calls how many calls of a case to count, by its key; 0 for as many as suit it
     */
    RunData run(Plan plan, RunInfo info, ToIntFunction<CaseId> calls) {
        BuildWatch build = new BuildWatch(plan, settings, console);
        ExecutorService pool = Executors.newFixedThreadPool(
                settings.get(Options.ONE_AT_A_TIME)
                        ? 1
                        : Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
        try (Workspace workspace = new Workspace();
                ImpactAnalysis analysis = new ImpactAnalysis(settings, workspace, Set.of())) {
            Settings brief = settings.with(Options.PRESET, "smoke");
            Calibrations calibrations = new Calibrations(plan, brief, Launcher.of(brief, workspace), calibrated);
            RunPlan planned = new Engine(plan, settings, calibrations).runPlan(info, "", "");
            WorkCounter counter = new WorkCounter(settings, workspace, console);
            plan.cases().forEach(counter::prepare);
            List<Callable<Part>> tasks = new ArrayList<>();
            Set<CaseId> seen = new HashSet<>();
            for (int i = 0; i < plan.groups().size(); i++) {
                List<Case> cases = plan.groups().get(i).cases();
                List<CaseInfo> infos = planned.groups().get(i);
                if (info.isComparison()) {
                    tasks.add(() -> compare(cases, infos, counter, plan, analysis));
                } else {
                    // A baseline with many rivals is in several groups.
                    IntStream.range(0, cases.size())
                            .filter(member -> seen.add(infos.get(member).id()))
                            .forEach(member ->
                                    tasks.add(() -> count(cases.get(member), infos.get(member), counter, calls)));
                }
            }
            List<Part> parts = new ArrayList<>();
            for (Future<Part> part : tasks.stream().map(pool::submit).toList()) {
                console.status("[" + parts.size() + "/" + tasks.size() + "] Counting the work");
                parts.add(part.get());
                List<Part> known = List.copyOf(parts);
                console.measured(() -> result(planned, known, false, List.of()));
            }
            console.status("");
            build.check();
            return result(planned, parts, true, info.isComparison() ? analysis.changedMethods(plan) : List.of());
        } catch (BuildWatch.Rebuilt e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The thread that was counting was interrupted");
        } finally {
            pool.shutdownNow();
        }
    }

    private static Part count(Case subject, CaseInfo info, WorkCounter counter, ToIntFunction<CaseId> calls) {
        long start = System.nanoTime();
        CaseData result;
        try {
            result = CaseData.counted(
                    info,
                    counter.count(subject, calls.applyAsInt(subject.key())).pruned(KEPT),
                    secondsSince(start));
        } catch (WorkCounter.Failed e) {
            result = CaseData.failed(info, e.failure, secondsSince(start), List.of());
        }
        return new Part(List.of(result), Optional.empty(), Optional.empty());
    }

    private Part compare(
            List<Case> sides, List<CaseInfo> infos, WorkCounter counter, Plan plan, ImpactAnalysis analysis) {
        long start = System.nanoTime();
        try {
            WorkCounter.Counting counting = counter.begin(sides.get(0), sides.get(1));
            List<Work> works = counting.finish(rounds -> true);
            analysis.ran(counting);
            return new Part(
                    Stream.of(0, 1)
                            .map(side -> CaseData.counted(
                                    infos.get(side), works.get(side).pruned(KEPT), secondsSince(start) / 2))
                            .toList(),
                    Optional.of(ComparisonData.ofUntimed(
                            sides.get(1).key(), new WorkCriterion(settings).judge(works.get(0), works.get(1), ""))),
                    Optional.empty());
        } catch (WorkCounter.Failed e) {
            boolean unlinked = e.side == 0
                    && plan.differences().explainsLinkError(sides.get(0), e.failure)
                    && count(sides.get(1), infos.get(1), counter, key -> 1)
                            .results()
                            .get(0)
                            .ok();
            return new Part(
                    List.of(CaseData.failed(infos.get(e.side), e.failure, secondsSince(start), List.of())),
                    Optional.empty(),
                    Optional.of(e.failure).filter(failure -> unlinked));
        }
    }

    private RunData result(RunPlan planned, List<Part> parts, boolean complete, List<Coverage.Method> changed) {
        List<ComparisonData> comparisons =
                parts.stream().flatMap(part -> part.comparison.stream()).toList();
        List<CaseData> results = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>(planned.unmatched());
        for (Part part : parts) {
            CaseData first = part.results.get(0);
            Optional<Failure> unlinked =
                    part.unlinked.filter(failure -> planned.showsNewCode(failure, !comparisons.isEmpty()));
            if (unlinked.isPresent()) {
                unmatched.add(Unmatched.unlinked(first.id(), unlinked.get()));
            } else {
                part.results.forEach(result ->
                        results.add(result.variant().equals("new") ? result.warned(planned.warnings()) : result));
                if (!first.ok() && planned.run().isComparison()) {
                    unmatched.add(new Unmatched(first.benchmark(), first.params(), Unmatched.Reason.FAILED));
                }
            }
        }
        Map<String, Object> described =
                new LinkedHashMap<>(settings.describe(planned.run().isComparison() ? Command.COMPARE : Command.COUNT));
        described.put(Options.WORK_ONLY.camelName(), true);
        return new RunData(
                RunData.FORMAT_VERSION,
                planned.run(),
                complete,
                planned.environments().get(0),
                planned.environments(),
                described,
                results,
                comparisons,
                unmatched,
                planned.differences(),
                planned.coverage().with(changed),
                List.of());
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
