package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.diagnose.Diagnosis;
import dev.mark9.internal.judge.diagnose.Evidence;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.verdict.Criterion;
import dev.mark9.internal.judge.verdict.Launches;
import dev.mark9.internal.judge.verdict.Look;
import dev.mark9.internal.judge.verdict.PairedComparison;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The passes of one comparison group so far, and what was made of them when they were last looked at. */
final class GroupResults {
    /** No interval rests on fewer forks, whatever the budget. */
    private static final int MIN_FORKS = 3;

    /** Two quiet forks give a wide interval around the right figure, where a mix gives one around a wrong figure. */
    static final int MIN_QUIET_FORKS = 2;

    /** The share of a gate's budget that is for its counting and its pairs. The rest is for calibrating. */
    private static final double GATE_MEASURING = 0.95;

    /** A case whose launches will never agree must leave some time to the others. */
    private static final double MAX_ROUGHNESS = 8;

    /** How many budgets a case gets under {@code --until-decided}. */
    private static final int UNTIL_DECIDED = 10;

    /** Whether the group is the two sides of a {@code compare}. */
    final boolean gate;

    final GroupTime time;

    private final List<CaseInfo> cases;
    private final @Nullable Counted counted;
    private final Shared shared;
    private final Settings settings;
    private final int fixedForks;
    private final boolean inProcess;

    /** A gate on forks asks only whether the new side is slower. A test in one JVM may assert a speed-up too. */
    private final boolean oneSided;

    private final List<Criterion> criteria;
    private final List<List<ForkData>> forks = new ArrayList<>();
    private final Map<Integer, Failure> failures = new HashMap<>();
    private List<Integer> running;
    private String oneAtATime = "";
    private String naturalBecause = "";
    private boolean unlinked;

    private Map<Integer, CaseData> figures = Map.of();
    private List<ComparisonData> comparisons = List.of();
    private int quietPasses;
    private int leftOut;
    private boolean lacksQuietForks;
    private boolean precise;

    /** The counts are null unless it is a comparison's case that was counted. */
    static GroupResults of(List<CaseInfo> cases, @Nullable Counted counted, Shared shared) {
        return new GroupResults(cases, counted, shared);
    }

    private GroupResults(List<CaseInfo> cases, @Nullable Counted counted, Shared shared) {
        this.counted = counted;
        this.cases = cases;
        this.shared = shared;
        settings = shared.settings();
        gate = shared.aim() == Aim.VERDICT;
        inProcess = settings.isInProcess();
        oneSided = gate && !inProcess;
        criteria = Criterion.all(settings);
        int given = settings.find(Options.FORKS).orElse(0);
        fixedForks = given > 0
                ? given
                : settings.isSmoke()
                        ? 1
                        : cases.stream().mapToInt(CaseInfo::forks).max().orElse(0);
        double budgetSeconds = fixedForks > 0
                ? 0
                : settings.get(Options.MAX_TIME).toNanos()
                        / 1e9
                        * (!gate ? cases.size() : settings.get(Options.UNTIL_DECIDED) ? UNTIL_DECIDED : 1);
        double counting = counted == null ? 0 : Math.min(counted.seconds(), budgetSeconds / 4);
        time = new GroupTime(shared.budget(), budgetSeconds);
        shared.budget().add(gate ? GATE_MEASURING * budgetSeconds - counting : budgetSeconds);
        if (counted != null && counted.change() != null) {
            shared.table().counted(counted.id().on("new"), counted.change());
        }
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
        naturalBecause = pass.naturalBecause().isEmpty() ? naturalBecause : pass.naturalBecause();
        unlinked |= pass.unlinked();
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
        figures = reading.figures(fixedForks > 0, time.seconds());
        comparisons = compare(reading.countedPasses(), fixedForks > 0 ? Look.ONLY : last ? Look.LAST : Look.EARLY);
        if (!comparisons.isEmpty()) {
            // A row's times must agree with its ratio, which comes from the pairs. A gate's two sides keep their mean.
            double baseline = gate
                    ? comparisons.get(0).baseline().withGcNs()
                    : Objects.requireNonNull(figures.get(0)).withGc();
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

    /** Why the benchmark cannot link against the old side, if that is all that is wrong: the new side has run it. */
    Optional<Failure> unlinked() {
        return unlinked && failures.size() == 1 && passes() > 0
                ? Optional.ofNullable(failures.get(0))
                : Optional.empty();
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

    private Launches launches() {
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

    private boolean any(BiPredicate<Criterion, ComparisonData> test) {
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

    boolean isPrecise() {
        return precise;
    }

    /** How many times as wide as the wanted precision its widest interval is, within limits. */
    double roughness() {
        double widest = figures.values().stream()
                .mapToDouble(result -> result.time().relativeError())
                .max()
                .orElse(0);
        return Math.max(1, Math.min(MAX_ROUGHNESS, widest / settings.get(Options.PRECISION)));
    }

    /** A gate asks a one-sided question, and wants a firmer verdict than a pass only for what may be faster. */
    boolean isUndecided() {
        return mayFail()
                || comparisons.stream()
                        .anyMatch(oneSided ? ComparisonData::mayBeFaster : ComparisonData::isOnlyNotSlower);
    }

    /** Whether it has neither passed nor failed. */
    boolean mayFail() {
        return any(Criterion::needsMore);
    }

    /** Whether a gate is undecided although there is a sign of a slowdown. */
    boolean suspectsSlowdown() {
        return oneSided
                && any((criterion, each) -> each.mayBeSlower()
                        && (each.ratio().value() > 1 + each.threshold() || criterion.suspects(each)));
    }

    /** Whether it lacks a verdict, and most likely is slower. */
    boolean isLikelyRegression() {
        Thresholds thresholds = new Thresholds(settings);
        return gate
                && comparisons.stream()
                        .anyMatch(each -> each.deservesMoreTime() && !thresholds.isReportOnly(each.id()));
    }

    /** Roughly how long it will take until all its comparisons have a verdict; empty if that cannot be told. */
    OptionalDouble secondsToDecide() {
        return comparisons.stream()
                .filter(each -> each.mayBeSlower() || each.mayBeFaster())
                .map(each -> each.details().secondsToDecide())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
    }

    private GroupFigures reading() {
        // A gate's verdict does not depend on which passes the figures come from.
        int needed = isCompared() && !oneSided ? shared.table().leastPairsForChange(launches()) : MIN_QUIET_FORKS;
        return new GroupFigures(shared, cases, forks, running, passes(), Math.min(passes(), needed));
    }

    private List<ComparisonData> compare(List<Integer> passes, Look look) {
        CaseData baseline = figures.get(0);
        if (baseline == null) {
            return List.of();
        }
        PairedComparison pairing = new PairedComparison(settings, shared.table(), launches(), look, time.passSeconds());
        JitUsed jit = !gate
                ? null
                : Launches.areMatched(baseline.forks())
                        ? new JitUsed(Jit.MATCHED, "")
                        : new JitUsed(Jit.NATURAL, naturalBecause);
        return figures.values().stream()
                .skip(1)
                .flatMap(rival -> gate
                        ? pairing.compareSides(baseline, rival, passes).stream()
                        : Stream.of(pairing.compare(baseline, rival)))
                .map(each -> each.ran(oneAtATime, jit))
                .map(each -> counted == null || each.params().containsKey(ModeData.MEMBER_PARAM)
                        ? each
                        : each.counted(counted.change(), counted.whyNot()))
                .toList();
    }

    /** One case's work; null if it was not counted. */
    @Nullable
    Work work(int member) {
        return counted == null ? null : member == 0 ? counted.older() : counted.newer();
    }

    /**
     * The figures of the running cases, all from the same passes; none before the first. Unless a comparison rests on them,
     * they use all that the table knows now, however early they were finished.
     */
    Map<Integer, CaseData> figures() {
        return gate || isCompared() || figures.isEmpty() ? figures : reading().figures(fixedForks > 0, time.seconds());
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
                    shared.quiet().level(info.environment()),
                    settings.alpha(),
                    settings.get(Options.PRECISION),
                    shared.aim().tolerance(settings),
                    gate && isCompared() && !mayFail(),
                    gate,
                    settings);
            List<WarningData> notes = new ArrayList<>(settings.isSmoke() ? List.of() : Diagnosis.of(evidence));
            plan.warnings().stream()
                    .filter(note -> member > 0 && !info.ignoredWarnings().contains(note.id()))
                    .forEach(notes::add);
            results.put(member, own.withWork(work(member)).concluded(reason, notes));
        });
        return List.copyOf(results.values());
    }
}
