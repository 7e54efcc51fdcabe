package dev.mark9.internal.fork.counter;

import org.jspecify.annotations.Nullable;

/** What instrumented code calls for the {@link Observer}. In a fork it is part of {@code java.lang}. */
public final class Observed {
    /** Null in a JVM that runs unit tests. */
    public static @Nullable Observer observer;

    private Observed() {}

    public static void entering(@Nullable Object[] states) {
        if (observer != null) {
            observer.entering(states);
        }
    }

    public static void consumed(@Nullable Object value) {
        if (observer != null) {
            observer.consumed(value);
        }
    }

    public static void consumed(boolean value) {
        if (wantsPrimitives()) {
            consumed(Boolean.valueOf(value));
        }
    }

    public static void consumed(char value) {
        if (wantsPrimitives()) {
            consumed(Character.valueOf(value));
        }
    }

    public static void consumed(long value) {
        if (wantsPrimitives()) {
            consumed(Long.valueOf(value));
        }
    }

    public static void consumed(float value) {
        if (wantsPrimitives()) {
            consumed(Float.valueOf(value));
        }
    }

    public static void consumed(double value) {
        if (wantsPrimitives()) {
            consumed(Double.valueOf(value));
        }
    }

    private static boolean wantsPrimitives() {
        return observer != null && observer.wantsPrimitives();
    }
}
