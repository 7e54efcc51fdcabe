/** How figures move from one run to the next. */
package dev.mark9.internal.judge.history;
