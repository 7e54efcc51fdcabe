package dev.mark9.internal.define.model;

import dev.mark9.internal.common.data.CaseId;
import java.util.List;

/**
 * Cases whose forks live at the same time and take turns. When there are several, the first is the baseline of the
 * others.
 */
public record ComparisonGroup(List<Case> cases) {
    /** What its baseline is matched by. */
    public CaseId key() {
        return cases.get(0).key();
    }
}
