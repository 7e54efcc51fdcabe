/** Times the benchmark's calls, on one thread or on several. */
package dev.mark9.internal.fork.worker.sampler;
