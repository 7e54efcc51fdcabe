package dev.mark9.internal.cli;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.output.store.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces {@code @file} with the arguments in the file. They are separated by white space, quotes keep one together, and
 * {@code #} begins a comment. A backslash is an ordinary character, so Windows paths and regular expressions need no
 * doubling. {@code @@} stands for a leading at sign. picocli's reader cannot serve: it takes a backslash in quotes for an
 * escape, knows only the platform's encoding, and passes a missing file on as an argument.
 */
final class ArgumentFiles {
    private static final int MAX_DEPTH = 8;
    private static final long MAX_BYTES = 16 << 20;

    private ArgumentFiles() {}

    static List<String> expand(List<String> arguments) {
        return expand(arguments, 0);
    }

    private static List<String> expand(List<String> arguments, int depth) {
        List<String> expanded = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("@@")) {
                expanded.add(argument.substring(1));
            } else if (!argument.startsWith("@") || argument.length() == 1) {
                expanded.add(argument);
            } else if (depth == MAX_DEPTH) {
                throw new BadInput("Argument files nest more than " + MAX_DEPTH + " deep at " + argument
                        + ". Does one include itself?");
            } else {
                expanded.addAll(expand(read(Path.of(argument.substring(1))), depth + 1));
            }
        }
        return expanded;
    }

    private static List<String> read(Path file) {
        List<String> arguments = new ArrayList<>();
        try (BufferedReader in = TextFiles.open(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new BadInput("The argument file " + file + " is larger than " + (MAX_BYTES >> 20) + " MiB.");
            }
            int number = 0;
            for (String line; (line = in.readLine()) != null; ) {
                if (line.indexOf('\uFFFD') >= 0) {
                    throw new BadInput("The argument file " + file + " is not UTF-8 or UTF-16 text. Save it as UTF-8.");
                }
                split(line, file + ", line " + ++number, arguments);
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot read the argument file " + file, e);
        }
        return arguments;
    }

    private static void split(String line, String place, List<String> arguments) {
        StringBuilder word = null;
        for (int i = 0; i < line.length() && !(word == null && line.charAt(i) == '#'); i++) {
            char c = line.charAt(i);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
                if (word != null) {
                    arguments.add(word.toString());
                }
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (c == '"' || c == '\'') {
                int close = line.indexOf(c, i + 1);
                if (close < 0) {
                    throw new BadInput(place + ": a quote is never closed.");
                }
                word.append(line, i + 1, close);
                i = close;
            } else {
                word.append(c);
            }
        }
        if (word != null) {
            arguments.add(word.toString());
        }
    }
}
