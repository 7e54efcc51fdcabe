package dev.mark9.internal.common.process;

import dev.mark9.internal.common.settings.Secrets;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A JVM for the user's code. Every one is started here, so none gets the flags of this one's environment, outlives it, or leaks a secret.
 *
 * @param command the executable and all its arguments
 * @param directory empty for this JVM's own
 * @param environment the variables to add
 */
public record JvmCommand(List<String> command, Optional<Path> directory, Map<String, String> environment) {
    /** Windows allows 32,767 characters in all, and Linux 128 KiB in one argument. */
    private static final int MAX_DIRECT_LENGTH = 16_000;

    private ProcessBuilder builder() {
        ProcessBuilder builder =
                new ProcessBuilder().directory(directory.map(Path::toFile).orElse(null));
        builder.environment().putAll(environment);
        ChildProcess.OPTION_VARIABLES.forEach(builder.environment()::remove);
        return builder;
    }

    /** Takes the values that it was given out of what it writes and throws. */
    public UnaryOperator<String> masking() {
        return Secrets.inOutputOf(builder(), command);
    }

    /** Starts it, with its output in a file and nothing to read. The second file takes its arguments if they are too long for the system. */
    public ChildProcess start(Path log, Path argumentFile) throws IOException {
        ChildProcess child =
                new ChildProcess(builder().command(fit(argumentFile)).redirectOutput(log.toFile()));
        child.process.getOutputStream().close();
        return child;
    }

    /** Starts it with pipes, by way of a program such as {@code taskset} if the first argument adds one. */
    public ChildProcess start(UnaryOperator<List<String>> wrapper, Path argumentFile) throws IOException {
        return new ChildProcess(builder().command(wrapper.apply(fit(argumentFile))));
    }

    /** The command, with its arguments in this file if they are too long for the system. */
    public List<String> fit(Path argumentFile) throws IOException {
        if (command.stream().mapToInt(String::length).sum() <= MAX_DIRECT_LENGTH) {
            return command;
        }
        List<String> quoted = command.stream()
                .skip(1)
                .map(argument -> '"'
                        + argument.replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r")
                        + '"')
                .toList();
        Files.write(argumentFile, quoted, Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")));
        return List.of(command.get(0), "@" + argumentFile);
    }
}
