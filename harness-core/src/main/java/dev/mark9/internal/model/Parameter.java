package dev.mark9.internal.model;

import dev.mark9.internal.worker.protocol.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A parameter of a benchmark.
 *
 * @param type its type's name
 * @param constants an enum's constants; empty for any other type
 */
public record Parameter(String name, String type, List<String> constants, List<String> values) {

    /** Why the text is not a value of this parameter, if it is not. */
    public Optional<String> reject(String text) {
        if (!constants.isEmpty()) {
            return constants.contains(text)
                    ? Optional.empty()
                    : Optional.of("'" + text + "' is not one of " + String.join(", ", constants));
        }
        try {
            Values.convert(type, text);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of("'" + text + "' is not a value of type " + type);
        }
    }

    /** The text without the spaces around it, unless they could be meant. */
    public String tidy(String text) {
        return Set.of("java.lang.String", "char", "java.lang.Character").contains(type) ? text : text.strip();
    }
}
