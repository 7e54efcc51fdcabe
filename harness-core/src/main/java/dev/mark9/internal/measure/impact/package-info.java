/** What a change can touch: which files differ between two sides, and which of them a case loads or could reach. */
package dev.mark9.internal.measure.impact;
