package dev.mark9.internal.settings;

/** The forms in which results can be written. */
public enum Format {
    TEXT,
    MARKDOWN,
    JSON
}
