package dev.mark9.internal.define.model;

import dev.mark9.internal.fork.worker.MainMethod;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.state.Loop;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A method that a loop calls, and the objects it needs.
 *
 * @param host the class in whose package the loop is defined
 * @param owner the class or interface that declares the method
 * @param slots the objects; their assignments get values when a case is made
 * @param receiver the slot that the method is called on, or {@link #NONE}
 * @param arguments a slot for each parameter, or {@link #INDEX}
 * @param inlined the classes whose method of this name is forced into the loop
 * @param teardown the slots in the order they are torn down
 * @param awaited whether a call ends only when the future that it returns completes
 */
public record Call(
        String host,
        String owner,
        boolean onInterface,
        String method,
        String descriptor,
        List<Job.Slot> slots,
        int receiver,
        List<Integer> arguments,
        List<String> inlined,
        List<Integer> teardown,
        boolean awaited) {
    public static final int NONE = -1;
    /** Stands for the call's index. */
    public static final int INDEX = -2;

    /** A call whose slots are torn down in reverse. */
    public Call(
            String host,
            String owner,
            boolean onInterface,
            String method,
            String descriptor,
            List<Job.Slot> slots,
            int receiver,
            List<Integer> arguments,
            List<String> inlined) {
        this(
                host,
                owner,
                onInterface,
                method,
                descriptor,
                slots,
                receiver,
                arguments,
                inlined,
                IntStream.range(0, slots.size())
                        .mapToObj(i -> slots.size() - 1 - i)
                        .toList(),
                false);
    }

    /** A copy with one more object, which is set up last and torn down first. */
    Call with(Job.Slot slot) {
        return withSlots(Stream.concat(slots.stream(), Stream.of(slot)).toList())
                .tornDown(Stream.concat(Stream.of(slots.size()), teardown.stream())
                        .toList());
    }

    public Call withSlots(List<Job.Slot> others) {
        return new Call(
                host, owner, onInterface, method, descriptor, others, receiver, arguments, inlined, teardown, awaited);
    }

    public Call tornDown(List<Integer> order) {
        return new Call(
                host, owner, onInterface, method, descriptor, slots, receiver, arguments, inlined, order, awaited);
    }

    /** The same, awaited if it returns an object. */
    public Call awaiting() {
        return new Call(
                host,
                owner,
                onInterface,
                method,
                descriptor,
                slots,
                receiver,
                arguments,
                inlined,
                teardown,
                descriptor.contains(")L"));
    }

    /** Whether the method is a Kotlin {@code suspend} function. */
    public boolean suspends() {
        return slots.stream().anyMatch(slot -> slot.kind() == Job.Kind.CONTINUATION);
    }

    /** A call of a functional interface's one method, on the first slot. It takes nothing or the call's index. */
    public static Call ofFunction(Class<?> type, List<Job.Slot> slots) {
        Method method = Arrays.stream(type.getMethods())
                .filter(candidate -> Modifier.isAbstract(candidate.getModifiers()))
                .findFirst()
                .orElseThrow();
        return new Call(
                Loop.class.getName(),
                type.getName(),
                true,
                method.getName(),
                MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                        .toMethodDescriptorString(),
                slots,
                0,
                Collections.nCopies(method.getParameterCount(), INDEX),
                List.of());
    }

    /** The class whose main method it stands for; empty if it is any other benchmark. */
    public Optional<String> mainClass() {
        return owner.equals(MainMethod.class.getName())
                ? Optional.of(slots.get(0).assignments().get(0).value())
                : Optional.empty();
    }
}
