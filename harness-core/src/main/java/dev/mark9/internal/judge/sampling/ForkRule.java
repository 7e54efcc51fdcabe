package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;

/** One condition for ending a fork's warm-up or its measurement. A rule serves one fork, and may remember what it saw. */
interface ForkRule {
    Decision check(ForkState fork);

    /**
     * What a rule wants.
     *
     * @param reason what it waits for, or what it gives up on
     * @param turn the first turn that may count
     */
    record Decision(Action action, StopReason reason, int turn) {
        static final Decision SATISFIED = new Decision(Action.ALLOW, StopReason.ENOUGH_SAMPLES, 0);

        static Decision waitIf(boolean condition, StopReason reason) {
            return condition ? new Decision(Action.WAIT, reason, 0) : SATISFIED;
        }

        /** Everything before this turn was warm-up. */
        static Decision restartAt(int turn, StopReason reason) {
            return new Decision(Action.WAIT, reason, turn);
        }

        /** The condition is not met, but there is no time to wait for it. */
        static Decision giveUp(StopReason reason) {
            return new Decision(Action.GIVE_UP, reason, 0);
        }
    }

    /** Whether the fork may stop. */
    enum Action {
        ALLOW,
        WAIT,
        GIVE_UP
    }
}
