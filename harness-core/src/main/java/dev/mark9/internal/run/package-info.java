/** Carries a plan out: calibrates each JVM, then runs forks in shuffled passes until the ledger has enough. */
package dev.mark9.internal.run;
