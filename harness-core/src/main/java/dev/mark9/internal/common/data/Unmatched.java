package dev.mark9.internal.common.data;

import dev.mark9.internal.fork.worker.protocol.WorkerError;
import java.util.Map;
import java.util.Objects;

/**
 * A case that a comparison could not judge.
 *
 * @param detail why it was not judged although both sides have it; empty if its result says that, or one side lacks it
 */
public record Unmatched(String benchmark, Map<String, String> params, Reason reason, String detail) {
    /** Why it was not judged. */
    public enum Reason {
        ADDED,
        REMOVED,
        FAILED
    }

    public Unmatched {
        detail = Objects.requireNonNullElse(detail, "");
    }

    public CaseId id() {
        return new CaseId(benchmark, params, "");
    }

    public Unmatched(String benchmark, Map<String, String> params, Reason reason) {
        this(benchmark, params, reason, "");
    }

    /** A case that is taken for added, because the old side lacks something that it uses. */
    public static Unmatched unlinked(CaseId id, Failure failure) {
        return new Unmatched(
                id.benchmark(), id.params(), Reason.ADDED, "on the old side " + withoutRemedy(failure.cause()));
    }

    /** A cause without the advice to add a library, where that would not help. */
    public static String withoutRemedy(String cause) {
        return cause.replace(WorkerError.ADD_LIBRARY, "");
    }
}
