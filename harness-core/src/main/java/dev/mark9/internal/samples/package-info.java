/** From a fork's raw turns to its figures: what tainted each sample, and what the clean ones say. */
package dev.mark9.internal.samples;
