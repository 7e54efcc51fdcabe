/** A case's objects inside a fork: states, fixtures, parameters, counters and JMH's own objects. */
package dev.mark9.internal.fork.worker.state;
