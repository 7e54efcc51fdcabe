/** Statistics as pure functions of numbers. None of them changes or reorders its arguments. */
package dev.mark9.internal.common.stats;
