package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.judge.estimate.CaseFigures;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.verdict.Launches;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Chooses the passes that a group's figures come from, and works those figures out.
 *
 * @param forks those of each case
 * @param running the cases that have not failed
 * @param needed the fewest passes that a figure may come from
 */
record GroupFigures(
        Shared shared,
        List<CaseInfo> cases,
        List<List<ForkData>> forks,
        List<Integer> running,
        int passes,
        int needed) {
    /** The most that any verdict needs at least. */
    private static final int ENOUGH_SETTLED = Launches.NATURAL.leastPairs;

    /** The passes in which every fork met a quiet core. */
    List<Integer> quietPasses() {
        return IntStream.range(0, passes)
                .filter(pass -> running.stream()
                        .allMatch(member -> shared.quiet()
                                .wasQuiet(
                                        cases.get(member).environment(),
                                        forks.get(member).get(pass))))
                .boxed()
                .toList();
    }

    /**
     * The passes that figures and verdicts may come from. Forks that never settled are not averaged with forks that did: they count
     * only where the settled ones are too few, and fewer than they.
     */
    List<Integer> countedPasses() {
        List<Integer> all = IntStream.range(0, passes).boxed().toList();
        if (shared.settings().isInProcess()) {
            // The passes share a JVM, so one that ran out of time for warming up has warmed it for the next.
            return all.stream()
                    .dropWhile(pass -> passes - pass > needed && !hasSettled(pass))
                    .toList();
        }
        List<Integer> settled = all.stream().filter(this::hasSettled).toList();
        return settled.size() >= Math.min(ENOUGH_SETTLED, passes - settled.size()) && !settled.isEmpty()
                ? settled
                : all.stream().filter(pass -> !hasSettled(pass)).toList();
    }

    private boolean hasSettled(int pass) {
        return running.stream()
                .allMatch(member -> forks.get(member).get(pass).progress().steady());
    }

    /**
     * Each running case's figures.
     *
     * @param fixed whether the number of forks was set beforehand
     * @param seconds what the group has taken
     */
    Map<Integer, CaseData> figures(boolean fixed, double seconds) {
        boolean gate = shared.aim() == Aim.VERDICT;
        List<Integer> counted = countedPasses();
        ForkChoice choice = QuietForks.choose(
                cases.get(0).mode().threads() > 1 && !gate
                        ? QuietForks.undisturbed(
                                counted, running.stream().map(forks::get).toList(), needed)
                        : counted,
                quietPasses(),
                needed);
        boolean mayStopEarly = !fixed && choice.usedForks().size() >= AnswerRule.MIN_PRECISE_FORKS;
        double alpha = shared.settings().alpha();
        Map<Integer, CaseData> all = new TreeMap<>();
        for (int member : counted.isEmpty() ? List.<Integer>of() : running) {
            CaseInfo info = cases.get(member);
            // A gate's figures come from its ratio, in which the clock cancels.
            ForkChoice read = gate
                    ? choice
                    : shared.clock()
                            .pace()
                            .map(top -> ClockSpeed.atTop(choice, forks.get(member), top))
                            .orElse(choice);
            CaseFigures.Method method = new CaseFigures.Method(
                    alpha,
                    alpha * (mayStopEarly ? AnswerRule.ALPHA_SHARE : 1),
                    // Whoever fixes the number of forks gets the interval of those forks alone.
                    own -> fixed ? own : shared.variances().moderateAtLeast(info.id(), own, shared.usualVariance()),
                    gate ? 0 : CaseNoise.expectedDrift(forks.get(member)));
            all.put(member, CaseFigures.of(info, forks.get(member), read, method, seconds / cases.size()));
        }
        return all;
    }
}
