package dev.mark9.internal.worker;

import dev.mark9.Level;

/** The steps in which a case's objects are torn down. */
enum Teardown {
    ROUND,
    LAST_ROUND,
    FORK;

    Level level() {
        return this == FORK ? Level.FORK : Level.ROUND;
    }
}
