/**
 * Decides, from samples alone, how large a batch is, when warm-up is over and when a fork has measured enough. Nothing
 * here reads a clock or starts anything, so all of it can be replayed.
 */
package dev.mark9.internal.policy;
