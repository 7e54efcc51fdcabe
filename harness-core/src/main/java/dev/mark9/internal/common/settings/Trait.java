package dev.mark9.internal.common.settings;

/** What an option affects, or needs. Code that refuses, ignores or records some kind of option asks for these, and keeps no list. */
public enum Trait {
    /** It says only how to time, so counting has no use for it. */
    TIMING,
    /** {@code watch} takes it. */
    WATCH,
    /** {@code grow} takes it. */
    GROW,
    /** It is for a checkout that Mark9 builds. */
    CHECKOUT,
    /** It changes nothing about what is measured, so a run may be resumed with another value. */
    NEUTRAL,
    /** It names a file that the command writes. */
    WRITES,
    /** It decides what fails the gate, so a stored comparison is judged by it again. */
    JUDGING,
    /** It means something even when two result files are compared. */
    STORED,
    /** It is about what only a benchmark has, or about sides that are given by hand, so unit tests cannot use it. */
    NOT_FOR_TESTS,
    /** It is about annotated classes, so lambdas cannot use it. */
    NOT_FOR_TASKS,
    /** It cannot work in-process. */
    NEEDS_FORKS,
    /** It judges what timing finds. */
    NEEDS_TIMES,
    /** It needs a figure for every case, even one that the change cannot touch. */
    NEEDS_EVERY_CASE
}
