package dev.mark9.internal.schedule;

import dev.mark9.internal.estimate.CaseFigures;
import dev.mark9.internal.estimate.Uncertainty;
import dev.mark9.internal.verdict.PairedComparison;
import dev.mark9.internal.verdict.Ratios;
import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.noise.QuietLevelDetector;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The passes of one group so far, and the rule that says whether it needs another. */
final class GroupResults {
    /** No interval rests on fewer forks, whatever the budget. */
    private static final int MIN_FORKS = 3;
    /** Two quiet forks give a wide interval around the right figure, where a mix gives one around a wrong figure. */
    private static final int MIN_QUIET_FORKS = 2;

    private static final int MIN_SAMPLES_TO_WAIT = 100;
    /** A narrow interval from fewer forks is too often luck, or has missed a level that some launches settle at. */
    private static final int MIN_FORKS_TO_STOP_EARLY = 6;

    /** A fourth fork narrows an interval by a third. */
    private static final int WANTED_FORKS = 4;

    /** A second budget makes up for slow pairs, and no more: each further look at the data is a chance of a false alarm. */
    private static final int WANTED_PAIRS = 12;

    private static final int MAX_FORKS = 200;
    /** A busy spell can outlast a budget, and a figure from one is off by half. This many budgets may go on waiting it out. */
    private static final double BUSY_BUDGETS = 3;
    /** The same while there are too few quiet forks for any figure. */
    private static final double BLIND_BUDGETS = 4;
    /** Stopping when the interval happens to be narrow makes it miss more often; a smaller alpha pays that back. */
    private static final double EARLY_STOP_ALPHA = 0.5;
    /** The two sides of a comparison get this many times the default budget of one case. */
    private static final int GATE_BUDGET = 3;

    private final List<CaseInfo> cases;
    private final PairedComparison pairing;
    private final Settings settings;
    private final boolean gate;
    private final IntToDoubleFunction quietProbe;
    private final List<List<ForkData>> forks = new ArrayList<>();
    private final Map<Integer, Failure> failures = new HashMap<>();
    private double seconds;
    private double lastSeconds;
    private String oneAtATime = "";
    private boolean unlinked;

    /**
     * Starts an empty tally.
     *
     * @param quietProbe the probe's quiet value for an environment, as it is known at the moment of asking
     */
    GroupResults(List<CaseInfo> cases, PairedComparison pairing, boolean gate, IntToDoubleFunction quietProbe) {
        this.cases = cases;
        this.pairing = pairing;
        this.settings = pairing.settings();
        this.gate = gate;
        this.quietProbe = quietProbe;
        cases.forEach(info -> forks.add(new ArrayList<>()));
    }

    void add(Pass pass) {
        pass.forks().forEach((member, fork) -> forks.get(member).add(fork));
        failures.putAll(pass.failures());
        seconds += pass.seconds();
        lastSeconds = pass.seconds();
        oneAtATime = pass.oneAtATime().isEmpty() ? oneAtATime : pass.oneAtATime();
        unlinked |= pass.unlinked();
    }

    /** Why the benchmark cannot link against the old side, if that is all that is wrong: the new side has run it. */
    Optional<Failure> unlinked() {
        return unlinked && failures.size() == 1 && passes() > 0
                ? Optional.ofNullable(failures.get(0))
                : Optional.empty();
    }

    /** The cases that have not failed. They all have the same number of forks. */
    List<Integer> running() {
        return IntStream.range(0, cases.size())
                .filter(member -> !failures.containsKey(member))
                .boxed()
                .toList();
    }

    int passes() {
        return running().stream()
                .findFirst()
                .map(member -> forks.get(member).size())
                .orElse(0);
    }

    double seconds() {
        return seconds;
    }

    double budgetSeconds() {
        double one = settings.get(Options.MAX_TIME).toNanos() / 1e9;
        return one * (!gate ? cases.size() : settings.has(Options.MAX_TIME) ? 1 : GATE_BUDGET);
    }

    boolean isCompared() {
        return running().size() > 1 && !failures.containsKey(0);
    }

    boolean finished() {
        int passes = passes();
        int fixed = fixedForks();
        if (running().isEmpty() || unlinked().isPresent() || passes >= MAX_FORKS + fixed) {
            return true;
        } else if (fixed > 0) {
            return passes >= fixed;
        } else if (passes < leastForks()) {
            return false;
        } else if (seconds + lastSeconds / 2 >= budgetSeconds()) {
            return !awaitsQuiet() && !deservesSecondBudget();
        }
        Map<Integer, CaseData> figures = figures();
        boolean precise = usedForks(figures) >= MIN_FORKS_TO_STOP_EARLY
                && figures.values().stream()
                        .allMatch(result -> Uncertainty.ofForks(
                                        Stats.of(result.used(), fork -> fork.timeNs(result.quietCore())),
                                        settings.alpha() * EARLY_STOP_ALPHA)
                                <= settings.get(Options.PRECISION));
        boolean decided = comparisons(figures).stream().allMatch(each -> each.verdict() != Verdict.INCONCLUSIVE);
        return decided && (precise || (gate && isCompared())) && !awaitsQuiet();
    }

    /** Whether to run past the budget for want of quiet forks. Paired forks share their noise, and need none. */
    private boolean awaitsQuiet() {
        int member = running().get(0);
        boolean probed = forks.get(member).stream().anyMatch(fork -> fork.quietProbe() > 0);
        // Slow calls leave too few samples to find a quiet stretch, however long they run.
        boolean sampled =
                forks.get(member).stream().allMatch(fork -> fork.quiet() || fork.samples() >= MIN_SAMPLES_TO_WAIT);
        int quiet = quietPasses().size();
        if (isCompared() || settings.isInProcess() || !probed || !sampled || quiet >= MIN_FORKS) {
            return false;
        }
        return seconds + lastSeconds < (quiet < MIN_QUIET_FORKS ? BLIND_BUDGETS : BUSY_BUDGETS) * budgetSeconds()
                || (quiet > 0 && passes() < MIN_FORKS + 2);
    }

    /** A preset's budget, unlike one that the user set, stretches for a fourth fork or to settle a likely change. */
    private boolean deservesSecondBudget() {
        if (settings.has(Options.MAX_TIME)
                || settings.isInProcess()
                || seconds + lastSeconds / 2 >= 2 * budgetSeconds()) {
            return false;
        }
        Map<Integer, CaseData> figures = figures();
        return usedForks(figures) < WANTED_FORKS
                || (gate
                        && passes() < WANTED_PAIRS
                        && comparisons(figures).stream().anyMatch(Ratios::isSuspect));
    }

    private static int usedForks(Map<Integer, CaseData> figures) {
        return figures.values().iterator().next().usedForks().size();
    }

    private List<Integer> quietPasses() {
        return IntStream.range(0, passes())
                .filter(pass -> running().stream().allMatch(member -> wasQuiet(member, pass)))
                .boxed()
                .toList();
    }

    /** The forks that each case gets whatever they show; 0 if that is not fixed. */
    int fixedForks() {
        int given = settings.find(Options.FORKS).orElse(0);
        return given > 0
                ? given
                : settings.isSmoke()
                        ? 1
                        : cases.stream().mapToInt(CaseInfo::forks).max().orElse(0);
    }

    private int leastForks() {
        return isCompared() && !settings.isInProcess() ? PairedComparison.MIN_PAIRS : MIN_FORKS;
    }

    /** The figures of the running cases, all from the same passes; none before the first. */
    Map<Integer, CaseData> figures() {
        int passes = passes();
        int needed = Math.min(passes, isCompared() ? leastForks() : MIN_QUIET_FORKS);
        // In-process the passes share a JVM, so one that ran out of time for warming up has warmed it for the next.
        List<Integer> all = IntStream.range(0, passes)
                .dropWhile(pass -> settings.isInProcess()
                        && passes - pass > needed
                        && running().stream()
                                .anyMatch(member -> !forks.get(member).get(pass).steady()))
                .boxed()
                .toList();
        List<Integer> quiet = quietPasses().stream().filter(all::contains).toList();
        // Figures from quiet and busy cores are never mixed: either the quiet passes suffice, or the probe is ignored.
        boolean quietCore = quiet.size() >= needed;
        List<Integer> used = quietCore ? quiet : all;
        boolean mayStopEarly = fixedForks() == 0 && used.size() >= MIN_FORKS_TO_STOP_EARLY;
        double forkAlpha = settings.alpha() * (mayStopEarly ? EARLY_STOP_ALPHA : 1);
        Map<Integer, CaseData> figures = new TreeMap<>();
        for (int member : passes == 0 ? List.<Integer>of() : running()) {
            figures.put(
                    member,
                    CaseFigures.of(
                            cases.get(member),
                            forks.get(member),
                            used,
                            quietCore,
                            settings.alpha(),
                            forkAlpha,
                            seconds / cases.size()));
        }
        return figures;
    }

    /** A fork that ran before the core was ever seen quiet took a busy level for the quiet one. */
    private boolean wasQuiet(int member, int pass) {
        ForkData fork = forks.get(member).get(pass);
        return fork.quiet()
                && QuietLevelDetector.agree(
                        fork.quietProbe(),
                        quietProbe.applyAsDouble(cases.get(member).environment()));
    }

    Map<Integer, CaseData> failed() {
        Map<Integer, CaseData> failed = new TreeMap<>();
        failures.forEach((member, failure) -> failed.put(
                member,
                CaseData.failed(cases.get(member), failure, seconds / cases.size(), List.copyOf(forks.get(member)))));
        return failed;
    }

    List<ComparisonData> comparisons(Map<Integer, CaseData> figures) {
        CaseData baseline = figures.get(0);
        if (baseline == null) {
            return List.of();
        }
        return figures.values().stream()
                .skip(1)
                .flatMap(rival -> gate
                        ? pairing.compareSides(baseline, rival, fixedForks() > 0).stream()
                        : Stream.of(pairing.compare(baseline, rival, fixedForks() > 0)))
                .map(each -> each.with(each.counters(), oneAtATime))
                .toList();
    }
}
