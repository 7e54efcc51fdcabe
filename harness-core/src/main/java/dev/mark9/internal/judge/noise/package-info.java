/** Decides which samples and forks were disturbed, and by what. Nothing else interprets the busy-core probe. */
package dev.mark9.internal.judge.noise;
