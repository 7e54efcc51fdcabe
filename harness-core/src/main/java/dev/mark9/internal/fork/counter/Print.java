package dev.mark9.internal.fork.counter;

import java.util.ArrayList;
import java.util.List;

/**
 * The fingerprint of one value, with as much of its inside as was kept. It is written as its kind, its hash, its text, its size, and the
 * number of the parts that follow, each after its label.
 */
public final class Print {
    /** A number, a text or the like. Its text says which. */
    public static final int PLAIN = 0;

    /** An array, a list or a deque. */
    public static final int SEQUENCE = 1;

    /** Any other collection. Its order does not count, and nor does a map's. */
    public static final int SET = 2;

    public static final int MAP = 3;

    /** An object of the user's. Its text is its class and the names of its fields. */
    public static final int OBJECT = 4;

    /** Something that cannot be read without being used up, such as a stream, or that has no value, such as a lambda. */
    public static final int OPAQUE = 5;

    /** The text of a null. */
    public static final String NULL = "null";

    final int kind;
    final String text;
    long hash;

    private final List<String> labels = new ArrayList<>();
    private final List<Print> parts = new ArrayList<>();
    private int size;

    Print(int kind, String text, long hash) {
        this.kind = kind;
        this.text = text;
        this.hash = hash;
    }

    /** Adds a part by its hash. */
    void add(long part) {
        size++;
        hash = kind == SET || kind == MAP ? hash + mix(part) : mix(31 * hash + part);
    }

    /** Keeps the part that has just been added, unless an earlier one was dropped. */
    void keep(String label, Print part) {
        if (parts.size() == size - 1) {
            labels.add(label);
            parts.add(part);
        }
    }

    static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L + 1;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    void writeTo(Encoder out) {
        out.number(kind).number(hash).text(text).number(size).number(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).writeTo(out.text(labels.get(i)));
        }
    }
}
