package dev.mark9.internal.common.settings;

/** The kinds of warning. */
public enum WarningId {
    ELIMINATED,
    NO_STEADY_STATE,
    LEVEL_SHIFT,
    MULTIMODAL,
    FORKS_DISAGREE,
    GC_HEAVY,
    NOISY_MACHINE,
    TIMER_BOUND,
    IMPRECISE,
    ENVIRONMENT,
    IDENTICAL_SIDES,
    OVERLOADED,
    PINNED,
    UNUSED_RESULT,
    CONSTANT_INPUT,
    MERGED_LOOP,
    CHANGING_STATE,
    SHARED_JVM,
    UNAWAITED,
    SAME_INPUT,
    MEGAMORPHIC,
    /** Only older result files have it, as a warning or in their {@code --fail-on}. */
    RETRIED;

    public String id() {
        return Parsers.spell(this);
    }
}
