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
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
     * Each running case's figures, for a gate. Those come from its ratio, in which the clock and the neighbours cancel.
     *
     * @param fixed whether the number of forks was set beforehand
     * @param seconds what the group has taken
     */
    Map<Integer, CaseData> asMeasured(boolean fixed, double seconds) {
        ForkChoice choice = QuietForks.choose(countedPasses(), quietPasses(), needed);
        return figures(own -> choice, own -> 0, fixed, seconds);
    }

    /** The same for a run, at the clock's top speed and without the forks that other processes disturbed. */
    Map<Integer, CaseData> atTopSpeed(boolean fixed, double seconds) {
        List<Integer> counted = cases.get(0).mode().threads() > 1
                ? QuietForks.undisturbed(
                        countedPasses(), running.stream().map(forks::get).toList(), needed)
                : countedPasses();
        ForkChoice choice = QuietForks.choose(counted, quietPasses(), needed);
        return figures(
                own -> shared.clock()
                        .pace()
                        .map(top -> ClockSpeed.atTop(choice, own, top))
                        .orElse(choice),
                CaseNoise::expectedDrift,
                fixed,
                seconds);
    }

    private Map<Integer, CaseData> figures(
            Function<List<ForkData>, ForkChoice> reading,
            ToDoubleFunction<List<ForkData>> drift,
            boolean fixed,
            double seconds) {
        double alpha = shared.settings().alpha();
        Map<Integer, CaseData> all = new TreeMap<>();
        for (int member : passes == 0 ? List.<Integer>of() : running) {
            CaseInfo info = cases.get(member);
            ForkChoice choice = reading.apply(forks.get(member));
            boolean mayStopEarly = !fixed && choice.usedForks().size() >= AnswerRule.MIN_PRECISE_FORKS;
            CaseFigures.Method method = new CaseFigures.Method(
                    alpha,
                    alpha * (mayStopEarly ? AnswerRule.ALPHA_SHARE : 1),
                    // Whoever fixes the number of forks gets the interval of those forks alone.
                    own -> fixed ? own : shared.variances().moderateAtLeast(info.id(), own, shared.usualVariance()),
                    drift.applyAsDouble(forks.get(member)));
            all.put(member, CaseFigures.of(info, forks.get(member), choice, method, seconds / cases.size()));
        }
        return all;
    }
}
