package dev.mark9.internal.gradle;

import org.gradle.api.tasks.UntrackedTask;

/** Measures the project's benchmarks, and writes build/mark9/result.json and result.html. */
@UntrackedTask(because = "A measurement is never up to date")
public abstract class RunTask extends RunOptions {}
