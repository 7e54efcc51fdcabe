package dev.mark9.internal.checkout.project;

/** A copy of the project did not build. */
public final class BuildFailed extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message ends with the last of the build's output. */
    BuildFailed(String message) {
        super(message);
    }
}
