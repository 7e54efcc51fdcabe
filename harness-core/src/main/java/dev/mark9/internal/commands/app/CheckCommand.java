package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.MethodKind;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.check.Pitfall;
import dev.mark9.internal.measure.check.Suspect;
import dev.mark9.internal.measure.check.SuspectCounts;
import dev.mark9.internal.measure.check.Suspects;
import dev.mark9.internal.measure.count.Counting;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.output.report.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares each suspect benchmark with its corrected copy, and warns where the two differ. */
final class CheckCommand {
    private static final String ORIGINAL = "old";

    /** A suspect that takes longer than this under counting is only timed. */
    private static final String PATIENCE = "10s";

    private final Settings settings;
    private final Console console;
    private final Console quiet;
    private final Map<Calibrations.Key, Calibration> calibrated = new HashMap<>();
    private final Map<CaseId, CaseData> results = new LinkedHashMap<>();
    private final List<Environment> environments = new ArrayList<>();
    private final long startedAt = System.nanoTime();
    private int warned;
    private int undecided;
    private int cleared;

    CheckCommand(Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
        quiet = console.quiet();
        String unfit = settings.isSmoke()
                ? "--preset smoke"
                : settings.isInProcess()
                        ? "--forks 0"
                        : settings.all(Options.JVM).size() > 1
                                        || settings.all(Options.JVM_FLAGS).size() > 1
                                ? "a second --jvm or --jvm-flags"
                                : settings.get(Options.METHOD) != MethodKind.ADAPTIVE ? "--method" : "";
        if (!unfit.isEmpty()) {
            throw new BadInput(
                    "check compares pairs of forks on one JVM, so it cannot use " + unfit + ". Leave that out.");
        } else if (settings.get(Options.RESUME)) {
            throw new BadInput("check cannot --resume. Choose the benchmarks that are left with --include.");
        }
    }

    /** The suspects of one pitfall that are to be timed, and the folder of their corrected classes. */
    private record Trial(Pitfall pitfall, Path folder, Map<Suspect, Optional<SuspectCounts>> suspects) {}

    /** What run says of a plan's suspects, if it has any. */
    static Optional<String> mention(Plan plan) {
        // Most benchmarks have the same input in every call, and most do no harm by that.
        List<String> names = Suspects.in(plan).stream()
                .filter(each -> each.pitfall() != Pitfall.SAME_INPUT)
                .flatMap(each -> each.all().stream())
                .map(suspect -> suspect.original().definition().name())
                .distinct()
                .toList();
        return names.stream()
                .findFirst()
                .map(first -> (names.size() == 1 ? first : first + " and " + (names.size() - 1) + " more")
                        + " may measure the wrong thing; 'mark9 check' finds out.");
    }

    /** The suspects' cases as they were written, with their warnings. */
    RunData run(Plan plan, RunInfo info) {
        plan.notices().forEach(notice -> console.say(Labels.visible(notice)));
        List<Suspects> all = Suspects.in(plan);
        int suspects = all.stream().mapToInt(each -> each.all().size()).sum();
        try (Workspace workspace = new Workspace()) {
            WorkCounter counter = new WorkCounter(settings.withDefault(Options.TIMEOUT, PATIENCE), workspace, quiet);
            List<Trial> trials = new ArrayList<>();
            for (Suspects some : all) {
                Path folder = workspace.newFile("-corrected");
                some.correct(folder);
                trials.add(new Trial(some.pitfall(), folder, count(some, folder, counter)));
            }
            trials.removeIf(trial -> trial.suspects.isEmpty());
            int left = suspects - cleared;
            for (Trial trial : trials) {
                experiment(trial.pitfall, trial.suspects, trial.folder, plan, (double) trial.suspects.size() / left);
                left -= trial.suspects.size();
                RunData known = result(info, false);
                console.measured(() -> known);
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
        if (environments.isEmpty()) {
            Plan none = new Plan(
                    List.of(),
                    plan.suite().toList(),
                    List.of(),
                    List.of(),
                    plan.classVersions(),
                    Differences.NONE,
                    Coverage.NONE,
                    List.of());
            environments.addAll(
                    new Pipeline(settings.without(Options.JSON).without(Options.PROFILE), console, calibrated)
                            .run(none, info)
                            .environments());
        }
        console.say("Read "
                + Units.count(
                        plan.cases().stream()
                                .map(each -> each.definition().name())
                                .distinct()
                                .count(),
                        "benchmark")
                + " and tried " + Units.count(suspects, "suspect") + ": " + warned + " confirmed"
                + (cleared > 0 ? ", " + cleared + " cleared by their counts" : "")
                + (undecided > 0 ? ", " + undecided + " undecided." : "."));
        return result(info, true);
    }

    private RunData result(RunInfo info, boolean complete) {
        return new RunData(
                RunData.FORMAT_VERSION,
                info,
                complete,
                environments.get(0),
                List.copyOf(environments),
                settings.describe(Command.CHECK),
                List.copyOf(results.values()),
                List.of(),
                List.of(),
                List.of(),
                Coverage.NONE,
                List.of());
    }

    /** The suspects that their counts do not clear, each with those if it has any. Counting gets up to half of a time limit. */
    private Map<Suspect, Optional<SuspectCounts>> count(Suspects some, Path folder, WorkCounter counter) {
        Map<Suspect, Optional<SuspectCounts>> open = new LinkedHashMap<>();
        for (Suspect suspect : some.all()) {
            Optional<SuspectCounts> counts = Optional.empty();
            boolean unfair = false;
            if (settings.find(Options.TIME_LIMIT)
                    .filter(limit -> System.nanoTime() - startedAt > limit.toNanos() / 2)
                    .isEmpty()) {
                console.status("Counting " + suspect.original().label());
                try {
                    Counting counting = counter.begin(
                            on(suspect.original(), ORIGINAL, List.of()),
                            on(suspect.corrected(), "new", List.of(folder)));
                    List<Work> works = counting.finish(rounds -> false);
                    counts = Optional.of(new SuspectCounts(
                            some.pitfall(),
                            suspect,
                            works.get(0),
                            works.get(1),
                            counting.agreement().answers()));
                } catch (WorkCounter.Failed e) {
                    // A shuffle can make an input invalid.
                    unfair = some.pitfall() == Pitfall.SAME_INPUT && e.side == 1;
                }
            }
            if (unfair || counts.filter(SuspectCounts::clear).isPresent()) {
                cleared++;
            } else {
                open.put(suspect, counts);
            }
        }
        return open;
    }

    /** It gets this share of what is left of a time limit. */
    private void experiment(
            Pitfall pitfall, Map<Suspect, Optional<SuspectCounts>> suspects, Path folder, Plan plan, double share) {
        List<ComparisonGroup> groups = suspects.keySet().stream()
                .map(each -> new ComparisonGroup(List.of(
                        on(each.original(), ORIGINAL, List.of()), on(each.corrected(), "new", List.of(folder)))))
                .toList();
        // Its thresholds are ten times a gate's, so its forks can be shorter.
        Settings own = settings.withDefault(Options.PRESET, "quick")
                .without(Options.JSON)
                .without(Options.SHARD)
                .without(Options.FAIL_FAST)
                .with(Options.MEASURE_ALL, "true")
                .with(Options.EXPLAIN, "none")
                .withDefault(Options.THRESHOLD, Parsers.plain(100 * pitfall.threshold));
        Settings limited = settings.find(Options.TIME_LIMIT)
                .map(limit -> own.with(
                        Options.TIME_LIMIT,
                        Math.max(1, Math.round(share * (limit.toNanos() - (System.nanoTime() - startedAt)) / 1e6))
                                + "ms"))
                .orElse(own);
        Map<String, Integer> versions = plan.classVersions().getOrDefault("", Map.of());
        RunData run = new Pipeline(limited, quiet, calibrated)
                .run(
                        new Plan(
                                groups,
                                List.of(),
                                List.of(),
                                List.of(),
                                Map.of(ORIGINAL, versions, "new", versions),
                                Differences.NONE,
                                Coverage.NONE,
                                List.of()),
                        RunInfoFactory.of(Command.COMPARE, List.of(), limited));
        suspects.forEach((suspect, counts) -> conclude(pitfall, suspect, counts.flatMap(SuspectCounts::finding), run));
        environments.addAll(run.environments());
    }

    private static Case on(Case subject, String label, List<Path> first) {
        Side side = subject.side();
        return new Case(
                subject.definition(),
                subject.params(),
                new Side(
                        label,
                        Stream.concat(first.stream(), side.classPath().stream()).toList(),
                        side.java(),
                        side.jvmArgs(),
                        side.hints(),
                        side.given(),
                        side.directory(),
                        side.built(),
                        side.warmups(),
                        side.ofTests()),
                subject.mode());
    }

    private static String whyUnjudged(CaseId key, RunData run) {
        return run.results().stream()
                .filter(each -> each.key().equals(key))
                .flatMap(each -> Stream.ofNullable(each.failure())
                        .map(failure -> (each.variant().equals(ORIGINAL) ? "It" : "Its correction") + " failed: "
                                + failure.cause() + "."))
                .findFirst()
                .orElse("There was no time to measure it.");
    }

    private void conclude(Pitfall pitfall, Suspect suspect, Optional<WarningData> counted, RunData run) {
        CaseId key = suspect.original().key();
        Optional<CaseData> original = run.results().stream()
                .filter(each -> each.id().equals(key.on(ORIGINAL)))
                .findFirst();
        Optional<ComparisonData> comparison = run.comparisons().stream()
                .filter(each -> each.id().on("").equals(key))
                .findFirst();
        List<WarningData> finding = original
                .flatMap(result -> comparison
                        .flatMap(each -> pitfall.judge(suspect, result, each))
                        .or(() -> counted))
                .stream()
                .toList();
        warned += finding.size();
        if (finding.isEmpty()
                && comparison
                        .map(each -> each.mayBeSlower() || each.mayBeFaster())
                        .orElse(true)) {
            undecided++;
            console.say(Labels.visible(
                    "Undecided: " + suspect.original().label() + ", where " + suspect.observation() + ". "
                            + comparison
                                    .map(each -> "The correction made it " + Wording.ratio(each.ratio()) + ".")
                                    .orElseGet(() -> whyUnjudged(key, run))));
        }
        // The other warnings are about figures that check does not promise, unless they are to fail it.
        Set<String> fatal = settings.all(Options.FAIL_ON).stream()
                .flatMap(List::stream)
                .map(WarningId::id)
                .collect(Collectors.toSet());
        original.map(result -> result.concluded(
                        result.stopReason(),
                        result.warnings().stream()
                                .filter(each ->
                                        fatal.contains(each.id()) && !each.id().equals(pitfall.id.id()))
                                .toList()))
                .ifPresent(result -> results.merge(
                        key,
                        result.moved("", environments.size() + result.environment())
                                .warned(finding),
                        (earlier, later) -> earlier.warned(finding)));
    }
}
