/** Carries a plan out: calibrates each JVM, then runs forks in shuffled passes until every case has enough. */
package dev.mark9.internal.measure.run;
