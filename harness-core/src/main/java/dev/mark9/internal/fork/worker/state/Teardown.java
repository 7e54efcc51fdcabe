package dev.mark9.internal.fork.worker.state;

import dev.mark9.Level;

/** The steps in which a case's objects are torn down. */
public enum Teardown {
    ROUND,
    LAST_ROUND,
    FORK;

    Level level() {
        return this == FORK ? Level.FORK : Level.ROUND;
    }
}
