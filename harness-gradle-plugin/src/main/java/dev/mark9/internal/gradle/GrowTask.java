package dev.mark9.internal.gradle;

import org.gradle.api.tasks.UntrackedTask;

/** Lists the places whose work grows faster than the inputs of the unit tests, and writes build/mark9/grow.json and grow.html. */
@UntrackedTask(because = "A measurement is never up to date")
public abstract class GrowTask extends GrowOptions {}
