/** Result files and journals. */
package dev.mark9.internal.output.store;
