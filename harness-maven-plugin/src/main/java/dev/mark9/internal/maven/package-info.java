/** The Maven goals. They only translate a project and its configuration to core's commands. */
package dev.mark9.internal.maven;
