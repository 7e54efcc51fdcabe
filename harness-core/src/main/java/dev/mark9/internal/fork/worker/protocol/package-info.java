/** The messages between the parent and a fork, as records. */
package dev.mark9.internal.fork.worker.protocol;
