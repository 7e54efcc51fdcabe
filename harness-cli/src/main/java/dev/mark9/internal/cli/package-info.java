/** The {@code mark9} command. It only translates arguments to core's commands and their outcomes to exit statuses. */
package dev.mark9.internal.cli;
