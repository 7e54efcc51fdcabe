package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.RunData;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Where a run tells its user what is going on. Calls may come from any thread. */
public interface Console {
    /** Says nothing, and drops the forks' output. */
    Console SILENT = text -> {};

    /** A line that should stay. */
    void say(String line);

    /** A line that says how far the run has come. */
    default void progress(String line) {
        say(line);
    }

    /** What is happening now; it replaces the previous status. */
    default void status(String line) {}

    /** A call or fixture that has been running for a while; empty once it has ended. */
    default void waiting(String line) {}

    /** A comparison has counted one of its cases, and has not timed it yet. */
    default void counted(Counted counts) {}

    /** More of the result is known. Any thread may ask for it, at any later time. */
    default void measured(Supplier<RunData> soFar) {}

    /** Text that a fork wrote. */
    default void output(String text) {}

    /** This console without each case's own figures and without repeated notices, for a command that measures many times over. */
    default Console quiet() {
        Console console = this;
        Set<String> said = ConcurrentHashMap.newKeySet();
        return new Console() {
            @Override
            public void say(String line) {
                if (said.add(line)) {
                    console.say(line);
                }
            }

            @Override
            public void progress(String line) {}

            @Override
            public void status(String line) {
                console.status(line);
            }
        };
    }

    /** A comparison is about to be reported, and fails for these reasons. A terminal shows them now, so that the verdict comes last. */
    default void failing(List<String> reasons) {}
}
