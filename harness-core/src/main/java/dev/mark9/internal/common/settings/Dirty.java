package dev.mark9.internal.common.settings;

/** What runs in a dirty JVM before its case. */
public enum Dirty {
    BENCHMARKS,
    TESTS
}
