package dev.mark9.internal.schedule;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.ForkChoice;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.StopReason;
import dev.mark9.internal.estimate.CaseFigures;
import dev.mark9.internal.noise.QuietForks;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.verdict.PairedComparison;
import dev.mark9.internal.verdict.Ratios;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The passes of one comparison group so far. */
final class GroupResults {
    /** No interval rests on fewer forks, whatever the budget. */
    private static final int MIN_FORKS = 3;

    /** Two quiet forks give a wide interval around the right figure, where a mix gives one around a wrong figure. */
    private static final int MIN_QUIET_FORKS = 2;

    final Settings settings;

    /** Whether the group is the two sides of a {@code compare}. */
    final boolean gate;

    private final List<CaseInfo> cases;
    private final PairedComparison pairing;
    private final QuietForks quiet;
    private final List<List<ForkData>> forks = new ArrayList<>();
    private final Map<Integer, Failure> failures = new HashMap<>();
    private double seconds;
    private double lastSeconds;
    private String oneAtATime = "";
    private boolean unlinked;

    GroupResults(List<CaseInfo> cases, PairedComparison pairing, boolean gate, QuietForks quiet) {
        this.cases = cases;
        this.pairing = pairing;
        this.settings = pairing.settings();
        this.gate = gate;
        this.quiet = quiet;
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

    /** Why it gets no more passes; empty if it needs another. */
    Optional<StopReason> stopReason() {
        return CaseRule.all().stream()
                .flatMap(rule -> rule.check(this).stream())
                .findFirst()
                .flatMap(CaseRule.Decision::stop);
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

    /** How many budgets it will have spent halfway through another pass. */
    double budgetsSpent() {
        return (seconds + lastSeconds / 2) / budgetSeconds();
    }

    double budgetSeconds() {
        return settings.get(Options.MAX_TIME).toNanos() / 1e9 * (gate ? 1 : cases.size());
    }

    boolean isCompared() {
        return running().size() > 1 && !failures.containsKey(0);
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

    int leastForks() {
        return isCompared() && !settings.isInProcess() ? PairedComparison.MIN_PAIRS : MIN_FORKS;
    }

    /** Whether too few forks met a quiet core, and more could. Paired forks share their noise, and need none. */
    boolean lacksQuietForks() {
        return !isCompared()
                && !settings.isInProcess()
                && QuietForks.isWorthWaiting(forks.get(running().get(0)))
                && quietPasses().size() < MIN_FORKS;
    }

    /** Whether a gate is undecided although its best estimate is a difference that would count. */
    boolean suspectsChange() {
        return gate
                && !settings.isInProcess()
                && comparisons(figures()).stream().anyMatch(Ratios::isSuspect);
    }

    private List<Integer> quietPasses() {
        return IntStream.range(0, passes())
                .filter(pass -> running().stream()
                        .allMatch(member -> quiet.wasQuiet(
                                cases.get(member).environment(),
                                forks.get(member).get(pass))))
                .boxed()
                .toList();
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
                                .anyMatch(member ->
                                        !forks.get(member).get(pass).progress().steady()))
                .boxed()
                .toList();
        ForkChoice choice = QuietForks.choose(all, quietPasses(), needed);
        boolean mayStopEarly = fixedForks() == 0 && choice.usedForks().size() >= AnswerRule.MIN_PRECISE_FORKS;
        double forkAlpha = settings.alpha() * (mayStopEarly ? AnswerRule.ALPHA_SHARE : 1);
        Map<Integer, CaseData> figures = new TreeMap<>();
        for (int member : passes == 0 ? List.<Integer>of() : running()) {
            figures.put(
                    member,
                    CaseFigures.of(
                            cases.get(member),
                            forks.get(member),
                            choice,
                            settings.alpha(),
                            forkAlpha,
                            seconds / cases.size()));
        }
        return figures;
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
