package dev.mark9.internal.common.settings;

/** The tool that builds a checkout. */
public enum BuildWith {
    MAVEN,
    GRADLE
}
