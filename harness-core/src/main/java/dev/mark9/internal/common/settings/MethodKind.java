package dev.mark9.internal.common.settings;

/** The procedure that turns calls into a figure. */
public enum MethodKind {
    /** Mark9's own. */
    ADAPTIVE,
    /** Sestoft's: ten timings at doubling counts. */
    MARK8,
    /** Chen, Revels and Edelman's: the least of many short timings. */
    MINIMUM
}
