/** What is to be measured, whichever annotations or lambda it came from. */
package dev.mark9.internal.define.model;
