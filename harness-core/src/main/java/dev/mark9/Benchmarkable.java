package dev.mark9;

import java.util.function.IntToDoubleFunction;

/** A function that needs untimed preparation before every call, for {@link Mark9#mark8Setup}. */
public abstract class Benchmarkable implements IntToDoubleFunction {
    /** For subclasses. */
    protected Benchmarkable() {}

    /** Prepares one call. */
    public void setup() {}
}
