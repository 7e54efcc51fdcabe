/** The commands, whole. The command line, the Maven plugin and the API only translate to and from these. */
package dev.mark9.internal.commands.app;
