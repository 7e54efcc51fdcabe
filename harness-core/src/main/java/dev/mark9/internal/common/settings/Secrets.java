package dev.mark9.internal.common.settings;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps passwords and tokens out of what Mark9 shows and stores. Nothing tells a secret from any other value of an argument, so
 * a value is masked unless it cannot be one. The mask is a checksum of 16 bits: enough to show that two runs differ, and too
 * little to single the value out.
 */
public final class Secrets {
    private static final String MARK = "***";
    private static final Pattern MASK = Pattern.compile("\\*{3}\\p{XDigit}{4}");

    /** A flag, its name up to the first equals sign, and its value. A name with an address in it could hold a password too. */
    private static final Pattern FLAG = Pattern.compile("(?s)((?:-(?:(?!://)[^=])*|[\\w.-]+)=)(.*)");

    /** Values that are too few to hide anything among. */
    private static final Pattern TRIVIAL = Pattern.compile("(?i)|true|false|on|off|-?\\d{1,3}0*");

    /** Arguments that only the JVM or the build tool gives a meaning to. */
    private static final Pattern OF_THE_TOOL = Pattern.compile(
            String.join(
                    "|",
                    "-(?:(?!://)[^=])*",
                    "@[^=\\s]*",
                    "-XX:\\w+=[\\d.]+[kKmMgGtT]?",
                    "-XX:(CompileCommand|CompileOnly|CompilationMode|DisableIntrinsic|ShenandoahGC\\w+)=\\S+",
                    "-Xlog:\\S+",
                    "--(add-(opens|exports|reads|modules)|enable-native-access)=\\S+",
                    "[\\w.]+/[\\w.]+=ALL-UNNAMED",
                    "-D(file\\.encoding|user\\.(language|country|timezone)|java\\.compiler|jmh\\.executor|dev\\.mark9\\.\\w+)=[\\w/+-]+"));

    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)pass(w|phrase|\\b)|pwd?\\b|secret|token|credential|(api|access|private)_?key");

    /** A shorter value would be found in any text. */
    private static final int SHORTEST_SOUGHT = 4;

    /** Under a name that suggests no secret, a shorter value is more likely a word such as "test" or "debug". */
    private static final int SHORTEST_UNNAMED = 8;

    private Secrets() {}

    /** An argument of a JVM or a build tool, with its value masked. One that is masked already stays as it is. */
    public static String inArgument(String argument) {
        return valueIn(argument)
                .map(value -> argument.substring(0, argument.length() - value.length()) + mask(value))
                .orElse(argument);
    }

    public static List<String> inArguments(List<String> arguments) {
        return arguments.stream().map(Secrets::inArgument).toList();
    }

    /** The end of an argument that could be secret; empty if none could. */
    private static Optional<String> valueIn(String argument) {
        Matcher flag = FLAG.matcher(argument);
        return Optional.of(flag.matches() ? flag.group(2) : argument)
                .filter(value -> !OF_THE_TOOL.matcher(argument).matches()
                        && !TRIVIAL.matcher(value).matches());
    }

    /** What stands for a value. */
    static String mask(String value) {
        return MASK.matcher(value).matches()
                ? value
                : MARK
                        + UUID.nameUUIDFromBytes(value.getBytes(StandardCharsets.UTF_8))
                                .toString()
                                .substring(0, 4);
    }

    /** Whether a text ends with a mask, and so has been copied from a report. */
    public static boolean isMasked(String text) {
        return MASK.matcher(text).results().anyMatch(found -> found.end() == text.length());
    }

    /**
     * Masks, in what a process has written or thrown, the values that it was given: those of its arguments, and those of its
     * variables that have a secret's name or that Mark9 has set. The name of a file is no secret, and a message needs it.
     */
    public static UnaryOperator<String> inOutputOf(ProcessBuilder process, List<String> arguments) {
        String values = Stream.concat(
                        arguments.stream()
                                .filter(argument -> argument.contains("="))
                                .flatMap(argument -> valueIn(argument)
                                        .filter(value -> value.length() >= SHORTEST_UNNAMED
                                                || SECRET_NAME.matcher(argument).find())
                                        .stream()),
                        process.environment().entrySet().stream()
                                .filter(variable ->
                                        SECRET_NAME.matcher(variable.getKey()).find()
                                                || !variable.getValue().equals(System.getenv(variable.getKey())))
                                .map(Map.Entry::getValue)
                                .filter(TRIVIAL.asMatchPredicate().negate()))
                .filter(value -> value.length() >= SHORTEST_SOUGHT
                        && !(new File(value).isAbsolute() && new File(value).exists()))
                .sorted(Comparator.comparingInt(value -> -value.length()))
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        Pattern sought = Pattern.compile("(?<!\\p{Alnum})(?:" + values + ")(?!\\p{Alnum})");
        return values.isEmpty() ? text -> text : text -> sought.matcher(text).replaceAll(found -> mask(found.group()));
    }
}
