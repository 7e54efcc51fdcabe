/** Chooses the cases, and puts those that take turns into comparison groups. */
package dev.mark9.internal.define.plan;
