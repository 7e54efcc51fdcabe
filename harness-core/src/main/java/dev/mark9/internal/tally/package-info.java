/** Adds forks up into results, and says when there are enough. Nothing here reads a clock or starts anything. */
package dev.mark9.internal.tally;
