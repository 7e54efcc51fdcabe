/**
 * What a measurement gives back. Mark9 implements these interfaces and may add methods to them; do not implement them
 * yourself. All instances are immutable.
 */
package dev.mark9.result;
