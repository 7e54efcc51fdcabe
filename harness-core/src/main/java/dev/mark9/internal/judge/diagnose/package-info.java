/** Warnings: each is a small function of a finished case that says what was seen and what to do. */
package dev.mark9.internal.judge.diagnose;
