/** Puts Mark9 behind JMH's {@code Runner}, inside the user's own JVM. JMH's classes are the user's, and are reached by reflection. */
package dev.mark9.internal.commands.runner;
