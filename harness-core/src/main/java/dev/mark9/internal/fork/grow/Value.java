package dev.mark9.internal.fork.grow;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A receiver or an argument of a recorded call. */
sealed interface Value {
    /** What an earlier call has made or returned. */
    record Made(int call) implements Value {}

    /** An object that every replay uses as it is. */
    record Constant(@Nullable Object object) implements Value {}

    /** A number that was the length of another input of the same call, and stays so. */
    record Length(Input of) implements Value {}

    /**
     * Something that each replay makes anew, and that can grow.
     *
     * @param place its place among the script's inputs
     * @param type the class to make
     * @param items those of an array or a collection, or a map's keys and values in turn
     */
    record Input(int place, Shape.Kind kind, Class<?> type, String text, List<Value> items) implements Value {
        boolean isMap() {
            return Map.class.isAssignableFrom(type);
        }

        /** Whether a call can change it, so that later calls depend on that one. */
        boolean hasState() {
            return kind != Shape.Kind.NUMBER && type != String.class;
        }

        int length() {
            return kind == Shape.Kind.TEXT ? text.length() : items.size();
        }
    }

    /** It, and all that it is made of. */
    default Stream<Value> parts() {
        return Stream.concat(
                Stream.of(this),
                this instanceof Input input ? input.items.stream().flatMap(Value::parts) : Stream.empty());
    }
}
