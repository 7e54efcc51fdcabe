package dev.mark9.internal.common.settings;

/** What Mark9 can be asked to do. */
public enum Command {
    RUN,
    CHECK,
    COUNT,
    GROW,
    LIST,
    COMPARE,
    BISECT,
    WATCH,
    REPORT,
    HISTORY,
    DOCTOR
}
