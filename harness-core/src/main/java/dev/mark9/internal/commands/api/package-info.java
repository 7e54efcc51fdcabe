/** What stands behind {@link dev.mark9.Mark9}: lambdas as benchmarks, and results as the exported interfaces. */
package dev.mark9.internal.commands.api;
