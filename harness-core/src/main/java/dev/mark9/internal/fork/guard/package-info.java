/** A Java agent that keeps code from reaching outside its JVM and its temporary folder. It runs on the boot class path. */
package dev.mark9.internal.fork.guard;
