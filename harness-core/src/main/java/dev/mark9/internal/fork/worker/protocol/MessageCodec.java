package dev.mark9.internal.fork.worker.protocol;

import dev.mark9.Level;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The channel's codec: a tag, then the value. It knows a closed list of types and never loads a class that the stream
 * names.
 */
public final class MessageCodec {
    private static final int MAX_LENGTH = 1 << 26;
    private static final int MAX_DEPTH = 16;
    private static final List<Class<?>> ENUMS = List.of(Job.Kind.class, Job.Sharing.class, Level.class);

    private MessageCodec() {}

    /** Writes a value; the caller flushes. */
    public static void write(DataOutputStream out, Object value) throws IOException {
        // Requests and turns are written by hand: reflection on every turn would keep the fork's compiler busy.
        if (value instanceof Turn turn) {
            out.write('T');
            writeLongs(out, new long[] {turn.elapsedNanos(), turn.compilerNanos()});
            writeLongs(out, turn.samples());
            writeLongs(out, turn.load().encode());
            writeLongs(out, turn.secondaries());
        } else if (value instanceof SampleRequest request) {
            out.write('O');
            writeLongs(out, request.encode());
        } else if (value instanceof String text) {
            out.write('s');
            out.writeInt(text.length());
            out.writeChars(text);
        } else if (value instanceof Integer number) {
            out.write('i');
            out.writeInt(number);
        } else if (value instanceof Long number) {
            out.write('j');
            out.writeLong(number);
        } else if (value instanceof Boolean flag) {
            out.write('z');
            out.writeBoolean(flag);
        } else if (value instanceof byte[] bytes) {
            out.write('B');
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof int[] numbers) {
            out.write('I');
            out.writeInt(numbers.length);
            for (int number : numbers) {
                out.writeInt(number);
            }
        } else if (value instanceof List<?> list) {
            out.write('L');
            out.writeInt(list.size());
            for (Object element : list) {
                write(out, element);
            }
        } else if (value instanceof Enum<?> constant && ENUMS.contains(constant.getDeclaringClass())) {
            out.write('E');
            out.write(ENUMS.indexOf(constant.getDeclaringClass()));
            write(out, constant.name());
        } else if (value instanceof Record record) {
            out.write('R');
            write(out, Records.partsOf(record));
        } else {
            throw new IllegalArgumentException("The channel cannot carry " + value.getClass());
        }
    }

    /** Reads one value. Anything that {@link #write} cannot have written is an {@link IOException}. */
    public static Object read(DataInputStream in) throws IOException {
        try {
            return read(in, 0);
        } catch (RuntimeException e) {
            throw new IOException("Malformed message", e);
        }
    }

    private static Object read(DataInputStream in, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IOException("Message nested too deeply");
        }
        int tag = in.readUnsignedByte();
        return switch (tag) {
            case 'T' -> {
                long[] head = readLongs(in);
                yield new Turn(readLongs(in), head[0], head[1], Load.decode(readLongs(in)), readLongs(in));
            }
            case 'O' -> SampleRequest.decode(readLongs(in));
            case 's' ->
                ByteBuffer.wrap(readArray(in, Character.BYTES)).asCharBuffer().toString();
            case 'i' -> in.readInt();
            case 'j' -> in.readLong();
            case 'z' -> in.readBoolean();
            case 'B' -> readArray(in, 1);
            case 'I' -> {
                IntBuffer buffer = ByteBuffer.wrap(readArray(in, Integer.BYTES)).asIntBuffer();
                int[] numbers = new int[buffer.remaining()];
                buffer.get(numbers);
                yield numbers;
            }
            case 'L' -> {
                List<Object> list = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    list.add(read(in, depth + 1));
                }
                yield list;
            }
            case 'E' -> Values.convert(ENUMS.get(in.readUnsignedByte()), (String) read(in, depth + 1));
            case 'R' -> Records.of((List<?>) read(in, depth + 1));
            default -> throw new IOException("Unknown tag " + tag);
        };
    }

    private static void writeLongs(DataOutputStream out, long[] values) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(values.length * Long.BYTES);
        buffer.asLongBuffer().put(values);
        out.writeInt(values.length);
        out.write(buffer.array());
    }

    private static long[] readLongs(DataInputStream in) throws IOException {
        LongBuffer buffer = ByteBuffer.wrap(readArray(in, Long.BYTES)).asLongBuffer();
        long[] values = new long[buffer.remaining()];
        buffer.get(values);
        return values;
    }

    private static byte[] readArray(DataInputStream in, int width) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_LENGTH) {
            throw new IOException("Impossible length " + length);
        }
        byte[] bytes = in.readNBytes(length * width);
        if (bytes.length < length * width) {
            throw new EOFException();
        }
        return bytes;
    }
}
