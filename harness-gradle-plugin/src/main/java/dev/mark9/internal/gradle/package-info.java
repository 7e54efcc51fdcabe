/** The Gradle plugin. It gathers a project's classes and options, and leaves the rest to the command line's jar. */
package dev.mark9.internal.gradle;
