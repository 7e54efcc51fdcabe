/** Turns samples into a figure for each fork, and those into an interval. */
package dev.mark9.internal.judge.estimate;
