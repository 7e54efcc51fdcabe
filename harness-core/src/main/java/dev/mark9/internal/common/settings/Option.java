package dev.mark9.internal.common.settings;

import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One option: {@code --max-time} on the command line, {@code maxTime} in Maven and in result files.
 *
 * @param label what its value is called in help; empty for a flag
 * @param fallback the value when neither the user nor the preset gives one; empty for none
 * @param parser throws {@link IllegalArgumentException} with the rule that the text breaks
 */
public record Option<T>(
        String name,
        String label,
        boolean repeatable,
        String fallback,
        Function<String, T> parser,
        Set<Command> commands,
        String description,
        Set<Trait> traits) {

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isFlag() {
        return label.isEmpty();
    }

    public String flag() {
        return "--" + name;
    }

    public String camelName() {
        return Pattern.compile("-(.)")
                .matcher(name)
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }

    /** A value as it may be shown and stored. */
    public String masked(String text) {
        return switch (label) {
            case "ARG" -> Secrets.inArgument(text);
            case "ARGS" -> String.join(" ", Secrets.inArguments(Parsers.words(text)));
            case "COMMAND" -> Secrets.mask(text);
            case "NAME=VALUE" ->
                text.startsWith("Fork.jvmArgs")
                        ? text.substring(0, text.indexOf('=') + 1)
                                + Secrets.inArgument(text.substring(text.indexOf('=') + 1))
                        : text;
            default -> text;
        };
    }

    T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new BadInput("Bad value '" + text + "' for " + flag() + ": " + e.getMessage() + ".", e);
        }
    }
}
