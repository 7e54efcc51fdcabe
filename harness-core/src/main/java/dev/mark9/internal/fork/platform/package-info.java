/** Runs a project's tests through the JUnit Platform, in a JVM that has the project's own release of it. */
package dev.mark9.internal.fork.platform;
