/** Reads benchmarks' bytecode for what may make their figures mislead, and writes corrected copies to try that with. */
package dev.mark9.internal.measure.check;
