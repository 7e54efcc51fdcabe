package dev.mark9.internal.define.discovery;

/**
 * A rule that a benchmark breaks.
 *
 * @param benchmark the benchmark that cannot run because of it, which filters are matched against
 * @param member the class, method or field at fault
 */
public record Problem(String benchmark, String member, String rule, String fix) {

    /** The fault on one line. */
    public String describe() {
        return member + ": " + rule + ". " + fix + ".";
    }
}
