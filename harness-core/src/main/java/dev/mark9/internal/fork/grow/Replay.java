package dev.mark9.internal.fork.grow;

import dev.mark9.internal.fork.clock.Reflected;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the calls of a script once, as a shape has them grown. Making the inputs is no part of what it measures. */
public final class Replay {
    /** How a replay has ended. An ordinary exception only drops the calls that needed that one's result. */
    public enum End {
        DONE,
        /** It has had all the work that it may. */
        SPENT,
        STACK,
        HEAP,
        /** The guard has refused something, or it has not ended. */
        REFUSED
    }

    /** Measures the calls. */
    public interface Meter {
        /** A call begins, after earlier ones have had so much. */
        void start(long before);

        /** What the call has taken. */
        long stop();

        /** Whether there is no more to be had after so much. */
        boolean isSpent(long total);
    }

    private final Script script;
    private final Shape shape;
    private final int count;
    private final Meter meter;
    private final Map<Integer, @Nullable Object> results = new HashMap<>();
    private final Map<Integer, Object> inputs = new HashMap<>();

    /** Which copy of a repeated call is being made; negative for any other call. */
    private int copy = -1;

    public long total;
    public End end = End.DONE;

    /** Whether a call has thrown anything else. */
    public boolean threw;

    /** What has overflowed the stack or the heap. */
    public @Nullable Throwable fault;

    /** A count of 0 leaves all as it was recorded. */
    public Replay(Script script, Shape shape, int count, Meter meter) {
        this.script = script;
        this.shape = shape;
        this.count = count;
        this.meter = meter;
    }

    public Replay run() {
        List<Integer> repeated = shape.calls().stream()
                .filter(call ->
                        shape.kind() == Shape.Kind.CALLS && count > 0 && call >= shape.from() && call <= shape.to())
                .toList();
        for (int call : shape.calls()) {
            if (!repeated.contains(call)) {
                call(call);
            } else if (call == repeated.get(0)) {
                repeat(repeated);
            }
        }
        results.clear();
        inputs.clear();
        return this;
    }

    private void repeat(List<Integer> repeated) {
        for (copy = 0; copy < count && end == End.DONE; copy++) {
            repeated.forEach(this::call);
            Object last = results.get(shape.to());
            Optional<Value.Made> first = nested(script, shape);
            if (first.isPresent() && last != null) {
                results.put(first.get().call(), last);
            }
        }
        copy = -1;
    }

    /** What each round of nested calls takes from the round before. */
    static Optional<Value.Made> nested(Script script, Shape shape) {
        return script.calls.get(shape.from()).values().stream()
                .filter(value -> shape.copies() == Shape.Copies.NESTED)
                .filter(Value.Made.class::isInstance)
                .map(Value.Made.class::cast)
                .findFirst();
    }

    private void call(int place) {
        Script.Call call = script.calls.get(place);
        if (end != End.DONE
                || call.parts()
                        .anyMatch(value -> value instanceof Value.Made made && !results.containsKey(made.call()))) {
            return;
        }
        Throwable thrown = null;
        long took = 0;
        try {
            @Nullable Object[] objects = new Object[call.values().size()];
            boolean numbers =
                    call.parts().noneMatch(value -> value instanceof Value.Input input && input.type() == String.class);
            for (int i = 0; i < objects.length; i++) {
                objects[i] = copyOf(call.values().get(i), copy, numbers);
            }
            @Nullable Object[] arguments = Arrays.copyOfRange(objects, call.hasReceiver() ? 1 : 0, objects.length);
            Object result;
            meter.start(total);
            try {
                result = Reflected.perform(call.target(), call.hasReceiver() ? objects[0] : null, arguments);
            } finally {
                took = meter.stop();
            }
            results.put(place, result);
        } catch (InvocationTargetException e) {
            thrown = e.getCause();
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            thrown = e;
        }
        // Where a stack overflows depends on the JIT, so the work until then would not repeat.
        if (thrown instanceof StackOverflowError || thrown instanceof OutOfMemoryError) {
            end = thrown instanceof StackOverflowError ? End.STACK : End.HEAP;
            fault = thrown;
        } else {
            total += took;
            threw |= thrown != null;
            end = meter.isSpent(total) ? End.SPENT : End.DONE;
        }
    }

    /** One copy of a value, or with a negative index the value itself. Only texts differ, and numbers if so asked. */
    private @Nullable Object copyOf(Value value, int index, boolean numbers) throws ReflectiveOperationException {
        if (index >= 0 && value instanceof Value.Input input && input.type() == String.class) {
            return shape.copy(input.text(), index);
        } else if (index >= 0
                && numbers
                && shape.copies() == Shape.Copies.DISTINCT
                && value instanceof Value.Input input
                && input.kind() == Shape.Kind.NUMBER) {
            return number(input, Long.parseLong(input.text()) + index);
        }
        return make(value);
    }

    private @Nullable Object make(Value value) throws ReflectiveOperationException {
        if (value instanceof Value.Made made) {
            return results.get(made.call());
        } else if (value instanceof Value.Constant constant) {
            return constant.object();
        } else if (value instanceof Value.Length length) {
            return !grows(length.of())
                    ? length.of().length()
                    : shape.kind() == Shape.Kind.TEXT ? shape.text(count).length() : count;
        }
        Value.Input input = (Value.Input) value;
        if (!inputs.containsKey(input.place())) {
            Object made = switch (input.kind()) {
                case TEXT ->
                    Objects.requireNonNull(Forms.TEXTS.get(input.type()))
                            .make()
                            .apply(grows(input) ? shape.text(count) : input.text());
                case NUMBER -> number(input, grows(input) ? count : Long.parseLong(input.text()));
                case ITEMS, CALLS -> container(input);
            };
            inputs.put(input.place(), made);
        }
        return inputs.get(input.place());
    }

    private boolean grows(Value.Input input) {
        return count > 0 && shape.kind() == input.kind() && shape.from() == input.place();
    }

    private static Object number(Value.Input input, long number) {
        return input.type() == Long.class ? (Object) number : (Object) (int) number;
    }

    private Object container(Value.Input input) throws ReflectiveOperationException {
        List<Value> own = input.items();
        boolean nested = grows(input) && shape.copies() == Shape.Copies.NESTED;
        boolean more = grows(input) && !nested;
        int each = input.isMap() ? 2 : 1;
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < (more ? count * each : own.size()); i++) {
            items.add(copyOf(own.get(i % own.size()), more && i % each == 0 ? i / each : -1, true));
        }
        Object made = Forms.container(input.type(), items);
        for (int level = 1; nested && level < count; level++) {
            made = Forms.container(input.type(), input.isMap() ? Arrays.asList(items.get(0), made) : List.of(made));
        }
        return made;
    }
}
