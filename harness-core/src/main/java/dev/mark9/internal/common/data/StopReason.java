package dev.mark9.internal.common.data;

/** Why measuring ended. A fork's reason is the last thing that it had to wait for, or the thing that it gave up on. */
public enum StopReason {
    ENOUGH_SAMPLES("it had measured for long enough"),
    WARMED_UP("it had warmed up for as long as was asked, or as the first fork needed"),
    WATCHED("as the first fork, it had watched long enough for a late compilation"),
    COMPILER_IDLE("the compiler had gone idle"),
    HEAP_STEADY("the heap had stopped growing"),
    LEVEL_STEADY("its time had stopped changing"),
    CLEAN_SAMPLES("it had enough undisturbed samples"),
    RARE_COSTS("it had waited for a rare cost to come again"),
    NOISY("it gave up waiting for undisturbed samples"),
    STILL_COMPILING("it gave up waiting for the compiler"),
    STILL_CHANGING("it gave up waiting for its time to stop changing"),
    HEAP_GROWING("it gave up waiting for the heap to stop growing"),
    ITERATIONS("it had run the declared iterations"),
    METHOD("the chosen procedure was complete"),

    PRECISE("the forks agreed to within --precision"),
    DECIDED("the comparison had a verdict"),
    BUDGET("--max-time was spent"),
    OUT_OF_REACH("a verdict would have taken far more than the time that was left"),
    TIME_LIMIT("the command's --time-limit was reached"),
    OVERTIME("the answer was still in doubt when the overtime was spent too"),
    FIXED_FORKS("it had the number of forks that was asked for"),
    FORK_LIMIT("it had the most forks that a case can get"),
    FAILED("a fork failed"),
    INTERRUPTED("the run ended before the case did");

    /** A clause that can follow "because". */
    public final String explanation;

    StopReason(String explanation) {
        this.explanation = explanation;
    }
}
