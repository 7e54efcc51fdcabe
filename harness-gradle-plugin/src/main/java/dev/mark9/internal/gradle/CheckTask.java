package dev.mark9.internal.gradle;

import org.gradle.api.tasks.UntrackedTask;

/** Finds benchmarks that measure the wrong thing, and writes build/mark9/check.json and check.html. */
@UntrackedTask(because = "A measurement is never up to date")
public abstract class CheckTask extends CheckOptions {}
