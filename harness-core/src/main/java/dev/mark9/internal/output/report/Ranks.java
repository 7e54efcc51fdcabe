package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.verdict.Rivals;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where each case of a run stands among the rivals in its class. */
final class Ranks {
    private final Map<CaseId, String> words = new HashMap<>();
    private final Map<CaseId, String> remarks = new HashMap<>();

    Ranks(RunData run) {
        run.differentAnswers()
                .forEach(each -> remarks.put(
                        each.id(),
                        "Its answer is not that of " + Labels.method(each.rival()) + ": " + each.firstDifference()
                                + "."));
        run.comparisons().stream()
                .filter(each -> each.effects().answersDiffer())
                .forEach(each -> remarks.put(
                        each.id(),
                        "Its answer is not the baseline's: " + each.effects().firstDifference() + "."));
        for (Rivals rivals : Rivals.of(run)) {
            CaseData first = rivals.cases().get(0);
            for (int place = 0; place < rivals.cases().size(); place++) {
                CaseData each = rivals.cases().get(place);
                String ratio = Units.digits(each.withGc() / first.withGc(), 3) + "× the time";
                words.put(
                        each.id(),
                        place >= rivals.leaders()
                                ? ratio
                                : rivals.leaders() == 1
                                        ? "fastest"
                                                + (remarks.containsKey(each.id())
                                                        ? " (" + Wording.DIFFERENT_ANSWER + ")"
                                                        : "")
                                        : place == 0 ? "no clear winner" : ratio + ", not clearly slower");
            }
        }
    }

    /** Empty if it has no rivals. */
    String of(CaseData result) {
        return words.getOrDefault(result.id(), "");
    }

    /** How its answer differs from a rival's, as a sentence. */
    Optional<String> remark(CaseData result) {
        return Optional.ofNullable(remarks.get(result.id()));
    }
}
