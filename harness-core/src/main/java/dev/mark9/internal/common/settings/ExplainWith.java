package dev.mark9.internal.common.settings;

/** The profiler that explains a regression. */
public enum ExplainWith {
    AUTO,
    JFR,
    NONE
}
