package dev.mark9.internal.run;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.tally.Ledger;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Tells the user how far a run has come. */
final class Progress {
    private final Ledger ledger;
    private final Console console;
    private final UnaryOperator<String> names;
    private final double[] secondsLeft;
    private double totalSecondsLeft;
    private int finished;

    Progress(Ledger ledger, Console console) {
        this.ledger = ledger;
        this.console = console;
        names = Labels.shortest(
                ledger.agenda().heats().stream().flatMap(List::stream).map(CaseHead::benchmark));
        secondsLeft = IntStream.range(0, ledger.agenda().heats().size())
                .mapToDouble(ledger::secondsLeft)
                .toArray();
        totalSecondsLeft = Arrays.stream(secondsLeft).sum();
        finished = secondsLeft.length - ledger.pending().size();
    }

    void starting(int heat) {
        List<CaseHead> heads = ledger.agenda().heats().get(heat);
        CaseHead head = heads.get(0);
        long seconds = Math.round(totalSecondsLeft);
        String left = seconds < 120 ? seconds + " s" : Math.round(seconds / 60.0) + " min";
        console.status(count() + " about " + left + " left · fork " + (ledger.passes(heat) + 1) + " of "
                + Labels.of(names.apply(head.benchmark()), head.params(), "")
                + (heads.size() > 1 ? " and " + (heads.size() - 1) + " more" : ""));
    }

    void ended(int heat) {
        totalSecondsLeft += ledger.secondsLeft(heat) - secondsLeft[heat];
        secondsLeft[heat] = ledger.secondsLeft(heat);
        if (ledger.isFinished(heat)) {
            finished = secondsLeft.length - ledger.pending().size();
            for (CaseData result : ledger.results(heat)) {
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
