/**
 * What the samples mean: which were disturbed, when a fork or a case has enough, and the figures, verdicts and warnings. All of it
 * is a function of what forks sent, so it reads no clock and starts no process. It may use {@code define} and what that does.
 */
package dev.mark9.internal.judge;
