package dev.mark9.internal.judge.verdict;

import java.util.List;

/** What the measurements of one case say, by every criterion. Each reason is a sentence that begins with the case's name. */
public sealed interface Standing {
    /** It has passed, or is bounded as the report says, or cannot fail the gate. */
    record Cleared() implements Standing {}

    /** It is a test that runs the change, and others were timed in its place. It clears nothing. */
    record PassedOver() implements Standing {}

    /** It would be a regression, or a sign of one, if its author had not accepted that. */
    record Accepted(String reason) implements Standing {}

    /**
     * It has no verdict and no bound.
     *
     * @param cutShort whether the time limit is the cause, and not a number of forks that was asked for
     */
    record Open(String reason, boolean cutShort) implements Standing {}

    /**
     * There is a sign of a large regression, which was neither confirmed nor cleared.
     *
     * @param because what kept it from a verdict, as a clause
     */
    record LikelySlower(String reason, String because) implements Standing {}

    record Slower(List<String> reasons) implements Standing {}

    /**
     * A fork has failed.
     *
     * @param byChange whether that may itself be the regression, as when only the new side hangs
     */
    record Failed(List<String> reasons, boolean byChange) implements Standing {}
}
