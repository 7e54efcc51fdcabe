package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.diagnose.Diagnosis;
import dev.mark9.internal.judge.diagnose.Evidence;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.verdict.Criterion;
import dev.mark9.internal.judge.verdict.Launches;
import dev.mark9.internal.judge.verdict.Look;
import dev.mark9.internal.judge.verdict.PairedComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The passes of one comparison group so far, and what was made of them when they were last looked at. */
abstract sealed class GroupResults permits RunGroup, GateGroup {
    /** No interval rests on fewer forks, whatever the budget. */
    private static final int MIN_FORKS = 3;

    /** Two quiet forks give a wide interval around the right figure, where a mix gives one around a wrong figure. */
    static final int MIN_QUIET_FORKS = 2;

    final GroupTime time;

    final List<CaseInfo> cases;
    final Shared shared;
    final Settings settings;
    private final int fixedForks;
    final boolean inProcess;

    private final List<Criterion> criteria;
    private final List<List<ForkData>> forks = new ArrayList<>();
    final Map<Integer, Failure> failures = new HashMap<>();
    private List<Integer> running;
    private String oneAtATime = "";

    private Map<Integer, CaseData> figures = Map.of();
    private List<ComparisonData> comparisons = List.of();
    private int quietPasses;
    private int leftOut;
    private boolean lacksQuietForks;
    private boolean precise;

    /** The counts are null unless it is a comparison's case that was counted. */
    static GroupResults of(List<CaseInfo> cases, @Nullable Counted counted, Shared shared) {
        return shared.aim() == Aim.VERDICT ? new GateGroup(cases, counted, shared) : new RunGroup(cases, shared);
    }

    /** Starts a group, whose budget is so many times {@code --max-time} unless the number of its forks is fixed. */
    GroupResults(List<CaseInfo> cases, Shared shared, int budgets) {
        this.cases = cases;
        this.shared = shared;
        settings = shared.settings();

        inProcess = settings.isInProcess();

        criteria = Criterion.all(settings);
        int given = settings.find(Options.FORKS).orElse(0);
        fixedForks = given > 0
                ? given
                : settings.isSmoke()
                        ? 1
                        : cases.stream().mapToInt(CaseInfo::forks).max().orElse(0);
        time = new GroupTime(
                shared.budget(),
                fixedForks > 0 ? 0 : settings.get(Options.MAX_TIME).toNanos() / 1e9 * budgets);
        cases.forEach(info -> forks.add(new ArrayList<>()));
        running = IntStream.range(0, cases.size()).boxed().toList();
    }

    void add(Pass pass) {
        pass.forks().forEach((member, fork) -> forks.get(member).add(fork));
        failures.putAll(pass.failures());

        running =
                running.stream().filter(member -> !failures.containsKey(member)).toList();
        time.addPass(pass.seconds());
        oneAtATime = pass.oneAtATime().isEmpty() ? oneAtATime : pass.oneAtATime();
    }

    /**
     * Works the figures and verdicts out.
     *
     * @param last whether it is certain to get no more passes
     */
    void look(boolean last) {
        GroupFigures reading = reading();
        quietPasses = reading.quietPasses().size();
        leftOut = inProcess ? 0 : passes() - reading.countedPasses().size();
        figures = figuresOf(reading);
        comparisons = compare(reading.countedPasses(), fixedForks > 0 ? Look.ONLY : last ? Look.LAST : Look.EARLY);
        if (!comparisons.isEmpty()) {
            // A row's times must agree with its ratio, which comes from the pairs.
            double baseline = baselineNanos(Objects.requireNonNull(figures.get(0)), comparisons.get(0));
            Map<CaseId, Double> ratios = comparisons.stream()
                    .collect(Collectors.toMap(
                            ComparisonData::id, each -> each.ratio().value(), (first, again) -> first));
            figures.replaceAll((member, result) -> result.scaledTo(
                    member == 0 ? baseline : baseline * ratios.getOrDefault(result.id(), result.withGc() / baseline)));
        }
        // Paired forks share their noise, and need no quiet core.
        lacksQuietForks = !isCompared()
                && !inProcess
                && !running.isEmpty()
                && QuietForks.isWorthWaiting(forks.get(running.get(0)))
                && quietPasses < MIN_FORKS;
        precise = figures.values().stream()
                .allMatch(each -> AnswerRule.isPrecise(each, shared.usualVariance(), settings));
    }

    /** Why it gets no more passes; empty if it needs another. */
    Optional<StopReason> stopReason() {
        for (CaseRule rule : CaseRule.ALL) {
            Optional<CaseRule.Decision> decision = rule.check(this);
            if (decision.isPresent()) {
                return decision.get().stop();
            }
        }
        return Optional.empty();
    }

    /** The cases that have not failed. They all have the same number of forks. */
    List<Integer> running() {
        return running;
    }

    int passes() {
        return running.isEmpty() ? 0 : forks.get(running.get(0)).size();
    }

    int quietPasses() {
        return quietPasses;
    }

    boolean isCompared() {
        return running.size() > 1 && !failures.containsKey(0);
    }

    Launches launches() {
        return Launches.of(cases.get(0).mode(), forks.get(running.isEmpty() ? 0 : running.get(0)), inProcess);
    }

    /** The forks that each case gets whatever they show; 0 if that is not fixed. */
    int fixedForks() {
        return fixedForks;
    }

    /** The forks that it gets whatever they take. Those that are left out are made up for, until their kind is the larger. */
    int leastForks() {
        int least = leastCounted();
        return fixedForks > 0 ? fixedForks : least + Math.min(leftOut, least - 1);
    }

    private int leastCounted() {
        if (!isCompared()) {
            return MIN_FORKS;
        }
        if (any(Criterion::awaitsPairs)) {
            return shared.table().leastPairsForChange(launches());
        }
        return comparisons.isEmpty() || mayFail()
                ? launches().leastPairs
                : Math.min(passes() - leftOut, launches().leastPairs);
    }

    boolean any(BiPredicate<Criterion, ComparisonData> test) {
        return comparisons.stream()
                .anyMatch(each -> criteria.stream().anyMatch(criterion -> test.test(criterion, each)));
    }

    /** Whether too few forks met a quiet core, and more could. */
    boolean lacksQuietForks() {
        return lacksQuietForks;
    }

    /** How many more passes it is likely to take until enough have met a quiet core. */
    double passesUntilQuiet() {
        return lacksQuietForks() ? (MIN_FORKS - quietPasses) * (passes() + 1.0) / (quietPasses + 1) : 0;
    }

    /** Whether a comparison lacks the verdict that it wants. */
    boolean isUndecided() {
        return mayFail() || comparisons.stream().anyMatch(ComparisonData::isOnlyNotSlower);
    }

    /** Whether it has neither passed nor failed. */
    boolean mayFail() {
        return any(Criterion::needsMore);
    }

    /** Why it has its answer, if it has one and is no longer undecided. */
    Optional<StopReason> answer() {
        return precise ? Optional.of(StopReason.PRECISE) : Optional.empty();
    }

    /** Whether more passes would be in vain, if it may have so many more seconds. */
    boolean isOutOfReach(double seconds) {
        return false;
    }

    /** Why the benchmark cannot link against the old side, if that is all that is wrong: the new side has run it. */
    Optional<Failure> unlinked() {
        return Optional.empty();
    }

    /** How urgently it needs a pass. */
    Scheduler.Need need() {
        return passes() < leastForks()
                ? Scheduler.Need.LEAST_FORKS
                : isLikelyRegression() ? Scheduler.Need.LIKELY_REGRESSION : Scheduler.Need.ANSWER;
    }

    /** Its place among groups of the same need. The least goes first. */
    abstract double turn();

    /** How much longer it is likely to go on if the table has the time, where that is less than it may. */
    abstract double secondsWanted();

    abstract Map<Integer, CaseData> figuresOf(GroupFigures reading);

    /** The baseline's time, from which the others' follow by their ratios. */
    abstract double baselineNanos(CaseData baseline, ComparisonData first);

    abstract Stream<ComparisonData> compare(
            PairedComparison pairing, CaseData baseline, CaseData rival, List<Integer> passes, String oneAtATime);

    /** A case's figures with what else is known of it. */
    abstract CaseData completed(int member, CaseData figures);

    /** Whether it lacks a verdict that the gate depends on, and most likely is slower. */
    boolean isLikelyRegression() {
        return false;
    }

    /** The fewest passes that its figures may come from. */
    int neededPasses() {
        return isCompared() ? shared.table().leastPairsForChange(launches()) : MIN_QUIET_FORKS;
    }

    GroupFigures reading() {
        return new GroupFigures(shared, cases, forks, running, passes(), Math.min(passes(), neededPasses()));
    }

    private List<ComparisonData> compare(List<Integer> passes, Look look) {
        CaseData baseline = figures.get(0);
        if (baseline == null) {
            return List.of();
        }
        PairedComparison pairing = new PairedComparison(settings, shared.table(), launches(), look, time.passSeconds());
        return figures.values().stream()
                .skip(1)
                .flatMap(rival -> compare(pairing, baseline, rival, passes, oneAtATime))
                .toList();
    }

    /** The figures of the running cases at the last look, all from the same passes; none before the first. */
    Map<Integer, CaseData> figures() {
        return figures;
    }

    List<ComparisonData> comparisons() {
        return comparisons;
    }

    /** The results of its cases, with their warnings. */
    List<CaseData> results(RunPlan plan, StopReason reason) {
        Map<Integer, CaseData> results = new TreeMap<>();
        failures.forEach((member, failure) -> results.put(
                member,
                CaseData.failed(
                        cases.get(member), failure, time.seconds() / cases.size(), List.copyOf(forks.get(member)))));
        figures().forEach((member, own) -> {
            CaseInfo info = cases.get(member);
            Evidence evidence = new Evidence(
                    info,
                    own,
                    plan.environments().get(info.environment()),
                    shared.quiet().quietRatio(info.environment()),
                    settings.alpha(),
                    settings.get(Options.PRECISION),
                    shared.aim().tolerance(settings),
                    shared.aim() == Aim.VERDICT && isCompared() && !mayFail(),
                    shared.aim() == Aim.VERDICT,
                    settings);
            List<WarningData> notes = new ArrayList<>(settings.isSmoke() ? List.of() : Diagnosis.of(evidence));
            plan.warnings().stream()
                    .filter(note -> member > 0 && !info.ignoredWarnings().contains(note.id()))
                    .forEach(notes::add);
            results.put(member, completed(member, own).concluded(reason, notes));
        });
        return List.copyOf(results.values());
    }
}
