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
    private boolean fresh;

    private static final class Reading {
        final @Nullable Object owner;
        final AccessibleObject member;
        final int index;
        double last;

        Reading(@Nullable Object owner, AccessibleObject member, int index) {
            this.owner = owner;
            this.member = member;
            this.index = index;
        }

        double read() throws ReflectiveOperationException {
            return member instanceof Field field
                    ? field.getDouble(owner)
                    : ((Number) ((Method) member).invoke(owner)).doubleValue();
        }
    }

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
            reading.last = 0;
            if (reading.member instanceof Field field) {
                field.setByte(reading.owner, (byte) 0); // it widens to any numeric type
            }
        }
        fresh = true;
    }

    /** Leaves out whatever untimed calls have added since the last collection. */
    void skip() throws ReflectiveOperationException {
        for (int i = 0; !fresh && i < readings.size(); i++) {
            readings.get(i).last = readings.get(i).read();
        }
    }

    /** Adds a share of each counter's growth to its total. */
    void collect(double share, double[] totals) throws ReflectiveOperationException {
        for (int i = 0; i < readings.size(); i++) {
            Reading reading = readings.get(i);
            double now = reading.read();
            totals[reading.index] += share * (now - reading.last);
            reading.last = now;
        }
        fresh = false;
    }
}
