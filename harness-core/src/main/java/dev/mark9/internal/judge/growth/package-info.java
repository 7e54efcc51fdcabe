/** The search for an input on which work grows faster than it did, or faster than the input. */
package dev.mark9.internal.judge.growth;
