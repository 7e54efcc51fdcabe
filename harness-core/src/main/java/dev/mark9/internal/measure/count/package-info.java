/** Counts the work of cases in forks of their own, and finds the lines in which it changed. */
package dev.mark9.internal.measure.count;
