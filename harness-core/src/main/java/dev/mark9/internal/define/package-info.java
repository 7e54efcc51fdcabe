/**
 * What to measure: benchmarks as they are read from class files, and the plan of cases that the options make of them. It may use
 * {@code fork} and {@code common}.
 */
package dev.mark9.internal.define;
