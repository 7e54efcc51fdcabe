package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Settings;
import java.util.List;

/**
 * How a command ended, and why.
 *
 * @param status the exit status
 */
public record Outcome(int status, List<String> reasons) {
    public static final int DONE = 0;
    public static final int REGRESSION = 1;
    public static final int BAD_INPUT = 2;
    public static final int FAILED = 3;

    public static final Outcome OK = new Outcome(DONE, List.of());

    public static Outcome of(RunData run, Settings settings) {
        return new Ruling(run, settings).outcome();
    }
}
