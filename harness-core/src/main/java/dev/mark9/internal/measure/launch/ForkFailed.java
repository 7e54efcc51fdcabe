package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.Failure;

/** A fork cannot go on. */
public final class ForkFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Failure failure;

    public ForkFailed(Failure failure) {
        super(failure.cause());
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }
}
