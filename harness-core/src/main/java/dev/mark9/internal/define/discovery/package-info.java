/** Finds benchmarks by reading class files. It loads no class, so no user code runs in the parent. */
package dev.mark9.internal.define.discovery;
