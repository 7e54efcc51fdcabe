package dev.mark9.internal.gradle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/**
 * Lets one of Mark9's tasks run at a time, and remembers what each has found. It takes a task's name and finding, and gives
 * all findings of that name. Projects may each have loaded the plugin anew, so they know it only by the JDK's interface.
 */
public abstract class Tally
        implements BuildService<BuildServiceParameters.None>, BiFunction<String, String, List<String>> {
    private final Map<String, List<String>> findings = new HashMap<>();

    @Override
    public synchronized List<String> apply(String task, String found) {
        List<String> all = findings.computeIfAbsent(task, name -> new ArrayList<>());
        all.add(found);
        return List.copyOf(all);
    }
}
