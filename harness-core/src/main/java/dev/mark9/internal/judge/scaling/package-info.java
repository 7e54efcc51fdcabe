/** How a figure grows with the size of the input. */
package dev.mark9.internal.judge.scaling;
