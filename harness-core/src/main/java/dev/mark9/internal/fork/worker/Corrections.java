package dev.mark9.internal.fork.worker;

import dev.mark9.Blackhole;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** What the corrected copy of a benchmark calls. */
@SuppressWarnings({"FieldCanBeFinal", "NonApiType"})
public final class Corrections {
    private static final Blackhole SINK = new Blackhole();
    private static final int LIST_SLACK = 1024;
    /** A map or a set often stops growing once it has met all its keys. */
    private static final int MAP_SLACK = 100_000;

    private static final int CALLS_PER_LOOK = 256;
    /** So many elements in all are too many for a processor to learn, and still fit its second cache. */
    private static final int SHUFFLED_ELEMENTS = 100_000;

    private static final int MOST_SHUFFLES = 1024;
    private static final IdentityHashMap<Object, Object[]> SHUFFLES = new IdentityHashMap<>();
    private static final Object[] SLOT = new Object[1];

    // None of these is final, so the JIT cannot know their values.
    private static int zero = 0;
    private static int anotherZero = 0;
    private static double one = 1;
    private static volatile int barrier;

    private static int firstSize = -1;
    private static int calls;
    private static int turn;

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

    /** The next of many shuffles of a text or an array. One that is in order is meant to be, and stays as it is. */
    public static Object vary(Object input) {
        Object[] shuffles = SHUFFLES.get(input);
        if (shuffles == null) {
            shuffles = input == null ? new Object[1] : shuffles(input);
            SHUFFLES.put(input, shuffles);
        }
        return shuffles[(turn++ & Integer.MAX_VALUE) % shuffles.length];
    }

    private static Object[] shuffles(Object input) {
        Object array = input instanceof String text ? text.toCharArray() : input;
        int length = Array.getLength(array);
        boolean ordered = !(array instanceof Object[] || array instanceof boolean[]);
        for (int i = 1; ordered && i < length; i++) {
            ordered = Array.getDouble(array, i - 1) <= Array.getDouble(array, i);
        }
        Object[] all = new Object
                [ordered || length == 0 ? 1 : Math.max(1, Math.min(MOST_SHUFFLES, SHUFFLED_ELEMENTS / length))];
        all[0] = input;
        Random random = new Random(1);
        for (int each = 1; each < all.length; each++) {
            Object copy = Array.newInstance(array.getClass().getComponentType(), length);
            for (int i = 0; i < length; i++) {
                int other = random.nextInt(i + 1);
                System.arraycopy(copy, other, copy, i, 1);
                System.arraycopy(array, i, copy, other, 1);
            }
            all[each] = input instanceof String ? new String((char[]) copy) : copy;
        }
        return all;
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
