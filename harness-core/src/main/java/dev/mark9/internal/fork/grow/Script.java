package dev.mark9.internal.fork.grow;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that one test has made of the project, with what it passed to them. */
public final class Script {
    /** A test that makes more calls is known by its first. */
    private static final int MAX_CALLS = 4000;

    /** A longer text, or a container of more items or more levels, is used as it is. */
    private static final int MAX_TEXT = 4000;

    private static final int MAX_ITEMS = 64;
    private static final int MAX_DEPTH = 3;

    /** A seed has at most so many calls before its own, and after it. */
    private static final int MAX_AROUND = 24;

    /** A repeated stretch has at most so many calls. */
    private static final int MAX_REPEATED = 3;

    final List<Call> calls = new ArrayList<>();
    final List<Value.Input> inputs = new ArrayList<>();
    private final IdentityHashMap<Object, Value> known = new IdentityHashMap<>();

    /**
     * One call.
     *
     * @param values the receiver, if it has one, and the arguments
     */
    record Call(Executable target, List<Value> values) {
        boolean hasReceiver() {
            return values.size() > target.getParameterCount();
        }

        Stream<Value> parts() {
            return values.stream().flatMap(Value::parts);
        }

        /** What it may change, or read the state of. */
        Stream<Value> objects() {
            return parts().filter(value ->
                    value instanceof Value.Made || (value instanceof Value.Input input && input.hasState()));
        }
    }

    boolean isFull() {
        return calls.size() >= MAX_CALLS;
    }

    boolean hasMade(@Nullable Object object) {
        return known.get(object) instanceof Value.Made;
    }

    /** Adds a call that is about to be made, and gives its place. */
    int add(Executable target, @Nullable Object[] objects) {
        List<Value> values = new ArrayList<>();
        int first = objects.length - target.getParameterCount();
        for (int i = 0; i < objects.length; i++) {
            Class<?> type = i < first ? target.getDeclaringClass() : target.getParameterTypes()[i - first];
            Object object = objects[i];
            values.add(values.stream()
                    .filter(value -> value instanceof Value.Input input
                            && input.kind() != Shape.Kind.NUMBER
                            && input.length() > 0
                            && Integer.valueOf(input.length()).equals(object))
                    .findFirst()
                    .<Value>map(value -> new Value.Length((Value.Input) value))
                    .orElseGet(() -> valueOf(object, type, 0)));
        }
        calls.add(new Call(target, values));
        return calls.size() - 1;
    }

    /** A call that returns its own receiver, as a builder's does, makes nothing new. */
    void returned(int call, @Nullable Object result) {
        if (result != null
                && !(result instanceof Number
                        || result instanceof Boolean
                        || result instanceof Character
                        || result instanceof Enum
                        || "".equals(result))) {
            known.putIfAbsent(result, new Value.Made(call));
        }
    }

    private Value valueOf(@Nullable Object object, Class<?> wanted, int depth) {
        if (object == null || known.containsKey(object)) {
            return known.getOrDefault(object, new Value.Constant(null));
        }
        if (object instanceof Integer || object instanceof Long) {
            return input(Shape.Kind.NUMBER, object.getClass(), object.toString(), List.of());
        }
        Class<?> type = Forms.of(object).filter(wanted::isAssignableFrom).orElse(null);
        Forms.Text form = type == null ? null : Forms.TEXTS.get(type);
        String text = form == null ? "" : form.read().apply(object);
        List<@Nullable Object> items = type == null || form != null ? List.of() : Forms.items(object);
        if (type == null
                || text.length() > MAX_TEXT
                || items.size() > MAX_ITEMS
                || (form == null && depth == MAX_DEPTH)) {
            return new Value.Constant(object);
        }
        Class<?> ofItems = type.isArray() ? type.getComponentType() : Object.class;
        Value input = input(
                form == null ? Shape.Kind.ITEMS : Shape.Kind.TEXT,
                type,
                text,
                items.stream().map(item -> valueOf(item, ofItems, depth + 1)).toList());
        known.put(object, input);
        return input;
    }

    private Value input(Shape.Kind kind, Class<?> type, String text, List<Value> items) {
        inputs.add(new Value.Input(inputs.size(), kind, type, text, items));
        return inputs.get(inputs.size() - 1);
    }

    /** Each way to begin growing it, under a key that is the same for ways that are alike in any test. A text is whole in the second part. */
    public Map<String, Shape> seeds(String name) {
        Map<String, Shape> seeds = new LinkedHashMap<>();
        for (int call = 0; call < calls.size(); call++) {
            List<Integer> slice = around(call);
            String key = signature(slice) + " " + slice.indexOf(call) + " ";
            for (Value value : calls.get(call).parts().toList()) {
                if (value instanceof Value.Input input
                        && input.length() + (input.kind() == Shape.Kind.NUMBER ? 1 : 0) > 0) {
                    boolean text = input.kind() == Shape.Kind.TEXT;
                    seeds.putIfAbsent(
                            key + calls.get(call).values.indexOf(value) + " " + input.kind()
                                    + (text ? input.text() : input.type().getName()),
                            new Shape(
                                    name,
                                    slice,
                                    input.kind(),
                                    input.place(),
                                    0,
                                    text ? List.of("", input.text(), "", "", "") : List.of(),
                                    Shape.Copies.SAME));
                }
            }
            int at = slice.indexOf(call);
            for (int last = at;
                    last < Math.min(slice.size(), at + MAX_REPEATED)
                            && calls.get(call).objects().findAny().isPresent();
                    last++) {
                seeds.putIfAbsent(
                        key + last,
                        new Shape(name, slice, Shape.Kind.CALLS, call, slice.get(last), List.of(), Shape.Copies.SAME));
            }
        }
        return seeds;
    }

    /** The methods of some calls, which must be the same on both sides. */
    public String signature(List<Integer> some) {
        return some.stream()
                .map(call -> call < calls.size()
                        ? calls.get(call).target.getName()
                                + calls.get(call).values.size()
                        : "")
                .collect(Collectors.joining(" "));
    }

    /** A call, the later ones that use what it has touched, and the earlier ones that have made or touched what all those use. */
    private List<Integer> around(int call) {
        TreeSet<Integer> slice = new TreeSet<>(Set.of(call));
        Set<Value> touched = new HashSet<>();
        for (int next = call;
                next < calls.size() && slice.size() <= MAX_AROUND && next < call + MAX_AROUND * MAX_AROUND;
                next++) {
            if (next == call || calls.get(next).objects().anyMatch(touched::contains)) {
                slice.add(next);
                touched.add(new Value.Made(next));
                calls.get(next).objects().forEach(touched::add);
            }
        }
        int before = 0;
        for (int earlier = slice.last(); earlier >= 0; earlier--) {
            boolean makes = touched.contains(new Value.Made(earlier));
            if (!slice.contains(earlier)
                    && (makes
                            || (before < MAX_AROUND
                                    && earlier > call - MAX_AROUND * MAX_AROUND
                                    && calls.get(earlier).objects().anyMatch(touched::contains)))) {
                before++;
                slice.add(earlier);
                calls.get(earlier).objects().forEach(touched::add);
            }
        }
        return List.copyOf(slice);
    }
}
