/** How figures move across many cases or runs: with a size, and over a history. */
package dev.mark9.internal.judge.history;
