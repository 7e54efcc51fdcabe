package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.StopReason;
import java.util.List;
import java.util.Optional;

/** One rule for whether a comparison group gets another pass of forks. The first rule that has a view decides. */
interface CaseRule {
    /** They are asked in this order. */
    List<CaseRule> ALL = List.of(new ForkCountRule(), new AnswerRule(), new BudgetRule());

    Optional<Decision> check(GroupResults group);

    /** Another pass, or none and why. */
    record Decision(Optional<StopReason> stop) {
        static final Optional<Decision> GO_ON = Optional.of(new Decision(Optional.empty()));

        static Optional<Decision> stop(StopReason reason) {
            return Optional.of(new Decision(Optional.of(reason)));
        }
    }
}
