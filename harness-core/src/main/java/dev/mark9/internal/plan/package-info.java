/** Turns what was discovered and what was asked for into heats of cases. Bad input ends here, before any fork. */
package dev.mark9.internal.plan;
