package dev.mark9.internal.checkout.commands;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Gives tests their names in results. One that a build runs again, in another module or with other settings, gets a number. */
final class TestLabels implements UnaryOperator<String> {
    private final Map<String, Integer> seen = new HashMap<>();

    @Override
    public String apply(String name) {
        int count = seen.merge(name, 1, Integer::sum);
        return count == 1 ? name : name + " (" + count + ")";
    }
}
