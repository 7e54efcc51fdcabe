package dev.mark9.internal.fork.worker.state;

import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Values;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's user counters. */
final class Counters {
    private final List<Reading> readings = new ArrayList<>();

    private record Reading(@Nullable Object owner, AccessibleObject member, int index) {}

    Counters(StateFactory factory, List<StateInstance> instances) throws ReflectiveOperationException {
        List<String> names = new ArrayList<>();
        for (Job.Count count : factory.job.counts()) {
            names.add(count.name());
        }
        for (StateInstance instance : instances) {
            for (Job.CounterSource counter : instance.slot.counters()) {
                Class<?> owner = Class.forName(counter.owner(), false, factory.loader);
                AccessibleObject member = counter.method()
                        ? owner.getDeclaredMethod(counter.name())
                        : owner.getDeclaredField(counter.name());
                member.setAccessible(true);
                readings.add(new Reading(instance.value(), member, names.lastIndexOf(counter.name())));
            }
        }
    }

    void zero() throws ReflectiveOperationException {
        for (Reading reading : readings) {
            if (reading.member() instanceof Field field) {
                // A byte widens to any primitive number.
                field.set(
                        reading.owner(),
                        field.getType().isPrimitive() ? Byte.valueOf((byte) 0) : Values.convert(field.getType(), "0"));
            }
        }
    }

    void addTo(double[] totals) throws ReflectiveOperationException {
        for (Reading reading : readings) {
            Object value = reading.member() instanceof Field field
                    ? field.get(reading.owner())
                    : ((Method) reading.member()).invoke(reading.owner());
            totals[reading.index()] += ((Number) value).doubleValue();
        }
    }
}
