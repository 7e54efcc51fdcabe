package dev.mark9.internal.data;

import dev.mark9.result.Warning;
import java.util.Map;

/**
 * A warning.
 *
 * @param message what was seen
 * @param evidence the figures behind it, by name
 */
public record Note(String id, String message, String remedy, Map<String, Double> evidence) implements Warning {

    @Override
    public String toString() {
        return id + ": " + message + " " + remedy;
    }
}
