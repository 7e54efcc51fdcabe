package dev.mark9.internal.settings;

/** The ways to ask why a case takes the time it does. */
public enum ProfileKind {
    JFR,
    INLINING,
    ASM
}
