package dev.mark9.internal.gradle;

import org.gradle.api.tasks.UntrackedTask;

/** Lists the cases that would be measured. */
@UntrackedTask(because = "It only prints")
public abstract class ListTask extends ListOptions {}
