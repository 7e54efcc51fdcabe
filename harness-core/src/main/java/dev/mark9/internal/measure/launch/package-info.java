/** Starts workers and talks to them: in a fresh JVM over the channel, or in this one. */
package dev.mark9.internal.measure.launch;
