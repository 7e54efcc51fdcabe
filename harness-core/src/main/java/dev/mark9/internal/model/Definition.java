package dev.mark9.internal.model;

import java.util.List;

/**
 * A benchmark, before its parameters have values.
 *
 * @param name {@code pkg.Class.method}
 * @param calls the methods that run; more than one only in a group of threads
 * @param parameters in the order that tables show them
 */
public record Definition(String name, List<Call> calls, List<Parameter> parameters, Traits traits) {

    /** The name without its method. */
    public String className() {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
