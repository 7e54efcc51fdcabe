package dev.mark9.internal.fork.worker.protocol;

import dev.mark9.Level;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Takes the channel's records apart into lists, and puts them together again. The latter does without reflection, for which
 * a JDK since 18 generates dozens of classes. That would add about 40 ms to the start of every fork.
 */
final class Records {
    private final Iterator<?> parts;

    private Records(List<?> parts) {
        this.parts = parts.iterator();
    }

    /** Its simple name and then its components. */
    static List<Object> partsOf(Record value) {
        List<Object> parts = new ArrayList<>(List.of(value.getClass().getSimpleName()));
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            try {
                parts.add(component.getAccessor().invoke(value));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Cannot read " + component, e);
            }
        }
        return parts;
    }

    static Record of(List<?> parts) {
        return new Records(parts).record();
    }

    private Record record() {
        String name = text();
        return switch (name) {
            case "Job" ->
                new Job(
                        list(Job.Role.class),
                        number(),
                        flag(),
                        number(),
                        number(),
                        list(Job.Padding.class),
                        list(Job.Jmh.class),
                        next(Long.class),
                        flag());
            case "Role" ->
                new Job.Role(text(), text(), next(byte[].class), number(), list(Job.Slot.class), numbers(), numbers());
            case "Slot" ->
                new Job.Slot(
                        next(Job.Kind.class),
                        text(),
                        next(Job.Sharing.class),
                        list(Job.Assignment.class),
                        list(Job.Hook.class),
                        list(Job.CounterSource.class));
            case "Assignment" -> new Job.Assignment(text(), text(), text());
            case "Hook" -> new Job.Hook(next(Level.class), flag(), text(), text(), text(), numbers());
            case "CounterSource" -> new Job.CounterSource(text(), text(), flag(), flag());
            case "Padding" -> new Job.Padding(text(), next(byte[].class));
            case "Jmh" ->
                new Job.Jmh(
                        text(),
                        text(),
                        text(),
                        text(),
                        list(String.class),
                        number(),
                        number(),
                        number(),
                        next(Job.Phase.class),
                        next(Job.Phase.class));
            case "Phase" -> new Job.Phase(number(), next(Long.class), number());
            case "WorkerError" -> new WorkerError(text(), text());
            default -> throw new IllegalArgumentException("The channel cannot carry a " + name);
        };
    }

    private <T> T next(Class<T> type) {
        return type.cast(parts.next());
    }

    private String text() {
        return next(String.class);
    }

    private int number() {
        return next(Integer.class);
    }

    private boolean flag() {
        return next(Boolean.class);
    }

    private int[] numbers() {
        return next(int[].class);
    }

    private <T> List<T> list(Class<T> type) {
        List<T> list = new ArrayList<>();
        for (Object element : (List<?>) parts.next()) {
            list.add(type.cast(element));
        }
        return list;
    }
}
