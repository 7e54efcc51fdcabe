package dev.mark9.internal.measure.count;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Reads what the agent's {@code Encoder} wrote. At the end of its bytes it throws {@link BufferUnderflowException}. */
public record Decoder(ByteBuffer bytes) {
    public long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int index() {
        return (int) number();
    }

    public String text() {
        return StandardCharsets.UTF_8.decode(block()).toString();
    }

    public List<String> texts() {
        return IntStream.range(0, index()).mapToObj(i -> text()).toList();
    }

    public ByteBuffer block() {
        int length = index();
        if (length > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        bytes.position(bytes.position() + length);
        return bytes.slice(bytes.position() - length, length);
    }
}
