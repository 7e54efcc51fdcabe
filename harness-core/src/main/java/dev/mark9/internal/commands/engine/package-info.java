/** Benchmarks as tests of the JUnit Platform. */
package dev.mark9.internal.commands.engine;
