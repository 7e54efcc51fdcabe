/**
 * What every other area speaks in: the options, the records of a result, and plain statistics. It uses only the fork's
 * protocol.
 */
package dev.mark9.internal.common;
