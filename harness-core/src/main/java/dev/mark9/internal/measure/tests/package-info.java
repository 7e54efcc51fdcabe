/** Counts, repeats and screens a project's unit tests, in JVMs like those that its build starts. */
package dev.mark9.internal.measure.tests;
