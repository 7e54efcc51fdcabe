package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Wording;
import dev.mark9.result.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Tells the user how far a run has come. */
final class Progress {
    private final RunState state;
    private final Console console;
    private final UnaryOperator<String> names;
    private final Set<Integer> reported = new HashSet<>();

    Progress(RunState state, Console console) {
        this.state = state;
        this.console = console;
        names = Labels.shortest(
                state.runPlan().groups().stream().flatMap(List::stream).map(CaseInfo::benchmark));
        state.admitted().stream().filter(state::isFinished).forEach(reported::add);
    }

    private int groups() {
        return state.admitted().size();
    }

    void starting(int group, double secondsLeft) {
        List<CaseInfo> cases = state.runPlan().groups().get(group);
        CaseInfo info = cases.get(0);
        // Before the first pass nothing may be known of what one takes.
        console.status(count() + (secondsLeft > 0 ? " about " + Units.roughly(secondsLeft) + " left ·" : "") + " fork "
                + (state.passes(group) + 1) + " of "
                + Labels.of(names.apply(info.benchmark()), info.params(), "")
                + (cases.size() > 1 ? " and " + (cases.size() - 1) + " more" : ""));
    }

    /** Names the groups that have finished since the last call. One pass can finish several, by spending the table's time. */
    void update() {
        reported.removeAll(state.pending());
        for (int group : state.admitted()) {
            if (state.isFinished(group) && reported.add(group)) {
                state.results(group).forEach(this::report);
                state.comparisons(group).stream()
                        .filter(each -> state.runPlan().run().isComparison() && each.verdict() == Verdict.SLOWER)
                        .forEach(each -> console.progress(
                                count() + " " + Labels.of(names.apply(each.benchmark()), each.params(), "")
                                        + " is slower: " + Wording.ratio(each.ratio())));
            }
        }
    }

    private void report(CaseData result) {
        String label = Labels.of(names.apply(result.benchmark()), result.params(), result.variant());
        console.progress(count() + " " + label + ": "
                + (!result.ok()
                        ? "failed"
                        : result.time().high() == result.time().low()
                                ? Units.time(result.raw(), 2)
                                : result.headline()));
    }

    private String count() {
        return "[" + reported.size() + "/" + groups() + "]";
    }
}
