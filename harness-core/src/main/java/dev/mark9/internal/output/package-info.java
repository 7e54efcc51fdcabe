/**
 * Results at rest: the files that hold them, and the reports that show them. It may use {@code judge} and what that does.
 */
package dev.mark9.internal.output;
