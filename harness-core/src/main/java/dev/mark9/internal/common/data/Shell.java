package dev.mark9.internal.common.data;

import java.util.List;
import java.util.stream.Collectors;

/** Writes commands so that a POSIX shell reads every argument as the text it is. */
public final class Shell {
    private Shell() {}

    public static String line(List<String> arguments) {
        return arguments.stream()
                .map(argument ->
                        argument.matches("[\\w@%+=:,./-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
