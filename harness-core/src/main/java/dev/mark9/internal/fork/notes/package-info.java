/** A Java agent that has a build's test JVMs note how they were started and which tests they were given. They may be of Java 8. */
package dev.mark9.internal.fork.notes;
