package dev.mark9.internal.run;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.schedule.RunState;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Tells the user how far a run has come. */
final class Progress {
    private final RunState state;
    private final Console console;
    private final UnaryOperator<String> names;
    private final double[] secondsLeft;
    private double totalSecondsLeft;
    private int finished;

    Progress(RunState state, Console console) {
        this.state = state;
        this.console = console;
        names = Labels.shortest(
                state.runPlan().groups().stream().flatMap(List::stream).map(CaseInfo::benchmark));
        secondsLeft = IntStream.range(0, state.runPlan().groups().size())
                .mapToDouble(state::secondsLeft)
                .toArray();
        totalSecondsLeft = Arrays.stream(secondsLeft).sum();
        finished = secondsLeft.length - state.pending().size();
    }

    void starting(int group) {
        List<CaseInfo> cases = state.runPlan().groups().get(group);
        CaseInfo info = cases.get(0);
        long seconds = Math.round(totalSecondsLeft);
        String left = seconds < 120 ? seconds + " s" : Math.round(seconds / 60.0) + " min";
        console.status(count() + " about " + left + " left · fork " + (state.passes(group) + 1) + " of "
                + Labels.of(names.apply(info.benchmark()), info.params(), "")
                + (cases.size() > 1 ? " and " + (cases.size() - 1) + " more" : ""));
    }

    void ended(int group) {
        totalSecondsLeft += state.secondsLeft(group) - secondsLeft[group];
        secondsLeft[group] = state.secondsLeft(group);
        if (state.isFinished(group)) {
            finished = secondsLeft.length - state.pending().size();
            for (CaseData result : state.results(group)) {
                String label = Labels.of(names.apply(result.benchmark()), result.params(), result.variant());
                console.progress(count() + " " + label + ": "
                        + (!result.ok()
                                ? "failed"
                                : result.time().high() == result.time().low()
                                        ? Units.time(result.raw(), 2)
                                        : result.headline()));
            }
        }
    }

    private String count() {
        return "[" + finished + "/" + secondsLeft.length + "]";
    }
}
