package dev.mark9.internal.worker;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's user counters. */
final class Gauges {
    private final List<Reading> readings = new ArrayList<>();

    private record Reading(@Nullable Object owner, AccessibleObject member, int index) {}

    Gauges(Stage stage, List<Instance> instances) throws ReflectiveOperationException {
        List<String> names = new ArrayList<>();
        for (Job.Count count : stage.job.counts()) {
            names.add(count.name());
        }
        for (Instance instance : instances) {
            for (Job.Gauge gauge : instance.slot.gauges()) {
                Class<?> owner = Class.forName(gauge.owner(), false, stage.loader);
                AccessibleObject member =
                        gauge.method() ? owner.getDeclaredMethod(gauge.name()) : owner.getDeclaredField(gauge.name());
                member.setAccessible(true);
                readings.add(new Reading(instance.value(), member, names.lastIndexOf(gauge.name())));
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
