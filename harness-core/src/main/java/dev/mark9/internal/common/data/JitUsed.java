package dev.mark9.internal.common.data;

import dev.mark9.internal.common.settings.Jit;

/**
 * How the forks of a live comparison compiled.
 *
 * @param because why they compiled naturally, as a clause; empty if they were matched
 */
public record JitUsed(Jit mode, String because) {}
