/** A Java agent that notes what a fork reads. It runs on the boot class path, with only the JDK and ASM. */
package dev.mark9.internal.fork.agent;
