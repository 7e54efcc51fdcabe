/** Explains a case's steady state. Each profile has a fork of its own, so that the timed figures are untouched. */
package dev.mark9.internal.measure.profile;
