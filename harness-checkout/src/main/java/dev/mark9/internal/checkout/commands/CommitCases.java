package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Settings;
import java.util.Optional;

/** The work tree's benchmarks, or its tests, on the build of any commit. */
interface CommitCases {
    /**
     * A checksum of the cases as they are today.
     *
     * @throws BadInput if the filters choose none
     */
    String checksum();

    /**
     * Builds a commit.
     *
     * @throws BuildFailed if it does not build
     */
    void build(String commit);

    /** Why a case cannot be measured on a commit that builds, as a clause; empty if it can. */
    String fault(String commit, CaseId subject);

    /** Whether a case is known to run the same code on two commits. */
    boolean isUnchanged(String older, String newer, CaseId subject);

    /** Compares one case on two commits, or all. */
    RunData compare(String older, String newer, Optional<CaseId> subject, Settings settings, RunInfo info);

    static boolean timedOut(CaseData result) {
        return Optional.ofNullable(result.failure()).filter(Failure::isTimeout).isPresent();
    }
}
