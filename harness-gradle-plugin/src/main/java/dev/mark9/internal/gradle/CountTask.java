package dev.mark9.internal.gradle;

import org.gradle.api.tasks.UntrackedTask;

/** Counts what each benchmark executes, and writes build/mark9/count.json and count.html. */
@UntrackedTask(because = "A measurement is never up to date")
public abstract class CountTask extends CountOptions {}
