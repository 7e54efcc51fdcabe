package dev.mark9.internal.settings;

/** The tool that builds a checkout. */
public enum BuildWith {
    MAVEN,
    GRADLE
}
