package dev.mark9.internal.fork.counter;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes numbers and texts compactly. A number that is not negative takes seven bits in each byte, the lowest first. */
public final class Encoder {
    private byte[] bytes = new byte[1 << 12];
    private int length;

    public Encoder number(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    public Encoder text(String text) {
        return block(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Some bytes, after their count. */
    public Encoder block(byte[] block) {
        number(block.length);
        reserve(block.length);
        System.arraycopy(block, 0, bytes, length, block.length);
        length += block.length;
        return this;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }
}
