package dev.mark9.internal.common.data;

/**
 * Whether a change can touch a case.
 *
 * @param id the case, on no side
 * @param reason what it may run that differs, as a clause; empty if there is nothing
 */
public record Impact(CaseId id, String reason) {
    public boolean isNone() {
        return reason.isEmpty();
    }
}
