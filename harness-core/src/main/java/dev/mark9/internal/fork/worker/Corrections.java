package dev.mark9.internal.fork.worker;

import dev.mark9.Blackhole;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the corrected copy of a benchmark calls. */
@SuppressWarnings({"FieldCanBeFinal", "NonApiType"})
public final class Corrections {
    private static final Blackhole SINK = new Blackhole();
    private static final int LIST_SLACK = 1024;
    /** A map or a set often stops growing once it has met all its keys. */
    private static final int MAP_SLACK = 100_000;

    private static final int CALLS_PER_LOOK = 256;
    private static final Object[] SLOT = new Object[1];

    // None of these is final, so the JIT cannot know their values.
    private static int zero = 0;
    private static int anotherZero = 0;
    private static double one = 1;
    private static volatile int barrier;

    private static int firstSize = -1;
    private static int calls;

    private Corrections() {}

    public static void consume(int value) {
        SINK.consume(value);
    }

    public static void consume(long value) {
        SINK.consume(value);
    }

    public static void consume(float value) {
        SINK.consume(value);
    }

    public static void consume(double value) {
        SINK.consume(value);
    }

    public static void consume(Object value) {
        SINK.consume(value);
    }

    /** Makes the JIT read fields again after it, as the measuring loop does between calls. */
    public static void separate() {
        SINK.consume(barrier);
    }

    public static int hide(int value) {
        return value + zero;
    }

    public static long hide(long value) {
        return value + zero;
    }

    public static float hide(float value) {
        return value * (float) one;
    }

    public static double hide(double value) {
        return value * one;
    }

    public static String hide(String value) {
        SLOT[zero] = value;
        return (String) SLOT[anotherZero];
    }

    public static ArrayList<?> copy(List<?> list) {
        return new ArrayList<>(list);
    }

    /** Cuts a collection back once it has grown well past its first size. One that does not grow is left alone. */
    public static void trim(Object state) {
        if (calls++ % CALLS_PER_LOOK != 0) {
            return;
        }
        int size = state instanceof Map<?, ?> map
                ? map.size()
                : state instanceof Collection<?> all ? all.size() : ((CharSequence) state).length();
        firstSize = firstSize < 0 ? size : firstSize;
        if (size <= firstSize + (state instanceof Map || state instanceof Set ? MAP_SLACK : LIST_SLACK)) {
            return;
        } else if (state instanceof List<?> list) {
            list.subList(firstSize, size).clear();
        } else if (state instanceof Map<?, ?> map) {
            map.clear();
        } else if (state instanceof Collection<?> all) {
            all.clear();
        } else {
            ((StringBuilder) state).setLength(firstSize);
        }
    }
}
