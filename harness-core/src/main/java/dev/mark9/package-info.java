/**
 * Mark9's annotations and entry points. Mark a method with {@link dev.mark9.Benchmark}, or measure a lambda through
 * {@link dev.mark9.Mark9}. Packages under {@code dev.mark9.internal} are not API and change without notice.
 */
package dev.mark9;
