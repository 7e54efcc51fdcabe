/** Decides what a fork measures next, and when and why it stops. */
package dev.mark9.internal.judge.sampling;
