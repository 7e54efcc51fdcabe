/** Runs inside a counting fork: the counters, and the agent that makes every class add to them. */
package dev.mark9.internal.fork.counter;
