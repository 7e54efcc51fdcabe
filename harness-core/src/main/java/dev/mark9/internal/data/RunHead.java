package dev.mark9.internal.data;

import java.util.List;

/**
 * What is known of a run before it starts.
 *
 * @param command {@code run} or {@code compare}
 * @param arguments the command's operands and options, with which it can be run again
 */
public record RunHead(String mark9Version, String command, List<String> arguments, String startedAt, long seed) {

    public boolean isComparison() {
        return command.equals("compare");
    }
}
