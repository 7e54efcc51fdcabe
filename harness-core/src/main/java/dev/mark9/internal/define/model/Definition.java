package dev.mark9.internal.define.model;

import dev.mark9.Level;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A benchmark, before its parameters have values.
 *
 * @param name {@code pkg.Class.method}
 * @param calls the methods that run; more than one only in a group of threads
 * @param parameters in the order that tables show them
 */
public record Definition(String name, List<Call> calls, List<Parameter> parameters, Traits traits) {

    /** A copy with a fixture that collects the garbage before each round. */
    public Definition collectingGarbage() {
        String system = System.class.getName();
        Job.Slot slot = new Job.Slot(
                Job.Kind.STATIC,
                system,
                Job.Sharing.ALL,
                List.of(),
                List.of(new Job.Hook(Level.ROUND, true, system, "gc", "()V", new int[0])),
                List.of());
        return withCalls(call -> call.with(slot));
    }

    public Definition withCalls(UnaryOperator<Call> change) {
        return new Definition(name, calls.stream().map(change).toList(), parameters, traits);
    }

    /** The name without its method. */
    public String className() {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
