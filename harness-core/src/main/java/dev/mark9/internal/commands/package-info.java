/**
 * Whole commands on jars, folders and lambdas, and the ways into them from the API and from JMH's {@code Runner}. It may use every
 * other area of this module.
 */
package dev.mark9.internal.commands;
