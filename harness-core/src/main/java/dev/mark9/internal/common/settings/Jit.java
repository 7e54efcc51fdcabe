package dev.mark9.internal.common.settings;

/** How the forks of a live comparison compile. */
public enum Jit {
    /** Both forks of a pair compile in the foreground, by one plan. */
    MATCHED,
    /** Each fork compiles in the background, as any JVM does. */
    NATURAL
}
