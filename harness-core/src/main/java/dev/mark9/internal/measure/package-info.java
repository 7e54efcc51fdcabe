/**
 * Forks at work: starting them, giving them turns, counting, profiling, and the experiments of {@code check}. It may use
 * {@code output} and what that does.
 */
package dev.mark9.internal.measure;
