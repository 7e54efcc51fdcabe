/** A Java agent that shows when a test is in the project's code, and how its framework calls it. It runs on the boot class path. */
package dev.mark9.internal.fork.clock;
