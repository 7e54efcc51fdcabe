/** Records the calls that a test makes of the project, and makes them again with a larger input. It runs on the boot class path. */
package dev.mark9.internal.fork.grow;
