/** The commands that work on a checkout: with no operand, against a git ref, on its tests, {@code bisect} and {@code watch}. */
package dev.mark9.internal.checkout.commands;
