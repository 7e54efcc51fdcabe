package dev.mark9.internal.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A benchmark with one value for each parameter, on one side. */
public record Case(Definition definition, Map<String, String> params, Side side) {

    /** The JVM arguments that the user chose, the side's last so that they win. */
    public List<String> jvmArgs() {
        return Stream.concat(definition.traits().jvmArgs().stream(), side.jvmArgs().stream())
                .toList();
    }
}
