/** Child processes: starting them, waiting for them, and ending them with this JVM. */
package dev.mark9.internal.common.process;
