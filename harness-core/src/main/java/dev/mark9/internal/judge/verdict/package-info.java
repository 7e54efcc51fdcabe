/** Ratios, their intervals, and verdicts. */
package dev.mark9.internal.judge.verdict;
