package dev.mark9.internal.fork.worker.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mark9.Level;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
    private static byte[] encode(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MessageCodec.write(new DataOutputStream(bytes), value);
        return bytes.toByteArray();
    }

    private static Object decode(byte[] bytes) throws IOException {
        return MessageCodec.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    private static Object message(Random random) {
        String text = random.ints(random.nextInt(9), 0, 0x10000)
                .mapToObj(c -> String.valueOf((char) c))
                .collect(Collectors.joining());
        int[] ints = random.ints(random.nextInt(4)).toArray();
        return switch (random.nextInt(5)) {
            case 0 ->
                new Turn(
                        random.longs(random.nextInt(40)).toArray(),
                        random.nextLong(),
                        random.nextLong(),
                        Load.decode(random.longs(8).toArray()),
                        random.longs(2).toArray());
            case 1 ->
                new SampleRequest(
                        random.nextInt(),
                        random.nextInt(),
                        random.nextLong(),
                        random.nextInt(),
                        random.nextBoolean() ? SampleRequest.Round.SAME : SampleRequest.Round.EACH_SAMPLE,
                        random.nextBoolean(),
                        random.nextBoolean());
            case 2 -> new WorkerError(text, text + text);
            case 3 -> List.of(text, random.nextInt(), List.of(random.nextBoolean()));
            default -> {
                Job.Slot slot = new Job.Slot(
                        Job.Kind.STATE,
                        text,
                        Job.Sharing.ALL,
                        List.of(new Job.Assignment("a", "b", text)),
                        List.of(new Job.Hook(Level.CALL, true, "a", text, "()V", ints)),
                        List.of(new Job.CounterSource(text, "n", true, false)));
                Job.Phase phase = new Job.Phase(1, random.nextInt(), 3);
                yield new Job(
                        List.of(new Job.Role(text, "h", new byte[] {1, 2}, 3, List.of(slot), ints, ints)),
                        2,
                        true,
                        random.nextInt(),
                        1,
                        List.of(new Job.Padding(text, new byte[3])),
                        List.of(new Job.Jmh(text, "m", "u", "p", List.of(text), 1, 2, 3, phase, phase)),
                        random.nextLong(),
                        random.nextBoolean());
            }
        };
    }

    @Test
    void everyMessageSurvives() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            Object message = message(random);
            assertThat(decode(encode(message))).usingRecursiveComparison().isEqualTo(message);
        }
    }

    @Test
    void damageIsAnIoExceptionOrAnotherMessage() throws IOException {
        Random random = new Random(2);
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = encode(message(random));
            byte[] cut = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            assertThatThrownBy(() -> decode(cut)).isInstanceOf(IOException.class);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Throwable thrown = catchThrowable(() -> decode(bytes));
            assertThat(thrown == null || thrown instanceof IOException)
                    .as("%s", thrown)
                    .isTrue();
        }
    }
}
