/** Decides whether a case gets another fork, or why it stops. */
package dev.mark9.internal.judge.schedule;
