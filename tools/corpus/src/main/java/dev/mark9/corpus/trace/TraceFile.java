package dev.mark9.corpus.trace;

import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The traces of one command, those of its calibration too. The format is for tuning Mark9, and may change with it.
 *
 * @param facts the calibrated JVM's {@link EnvironmentReader}
 * @param launches the traces of the forks that were alive together: one, or a pair
 */
public record TraceFile(List<String> facts, List<List<Trace>> launches) {
    private static final String HEAD = "Mark9 traces 1";

    public void write(Path file) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(file))))) {
            out.writeUTF(HEAD);
            out.writeUTF(String.join("\n", facts));
            out.writeInt(launches.size());
            for (List<Trace> launch : launches) {
                out.writeInt(launch.size());
                for (Trace trace : launch) {
                    write(trace, out);
                }
            }
        }
    }

    /** Column by column, since a column's neighbours are alike and compress well. */
    private static void write(Trace trace, DataOutputStream out) throws IOException {
        out.writeUTF(trace.benchmark());
        out.writeLong(trace.overheadNanos());
        List<Turn> turns = trace.turns();
        writeColumns(out, trace.wallNanos(), 1);
        writeColumns(
                out,
                turns.stream()
                        .flatMapToLong(turn -> LongStream.of(
                                turn.size(), turn.elapsedNanos(), turn.compilerNanos(), turn.secondaries().length))
                        .toArray(),
                4);
        writeColumns(
                out,
                turns.stream()
                        .flatMapToLong(turn -> Arrays.stream(turn.load().encode()))
                        .toArray(),
                Load.COLUMNS);
        writeColumns(
                out,
                turns.stream()
                        .flatMapToLong(turn -> Arrays.stream(turn.secondaries()))
                        .toArray(),
                1);
        long[] samples = turns.stream()
                .flatMapToLong(turn -> Arrays.stream(turn.samples()))
                .toArray();
        for (int row = samples.length - Signal.COLUMNS; row >= 0; row -= Signal.COLUMNS) {
            relate(samples, row, -1);
        }
        writeColumns(out, samples, Signal.COLUMNS);
    }

    /** Three columns nearly repeat others, so only their differences from those are stored. */
    private static void relate(long[] samples, int row, int sign) {
        samples[row + Signal.SPAN_NANOS] += sign * samples[row + Signal.NANOS];
        samples[row + Signal.CPU_NANOS] += sign * samples[row + Signal.NANOS];
        samples[row + Signal.PROBE_BEFORE] += row == 0 ? 0 : sign * samples[row - Signal.COLUMNS + Signal.PROBE_AFTER];
    }

    /** Each value's difference from the one above it, one byte of all of them at a time. */
    private static void writeColumns(DataOutputStream out, long[] table, int width) throws IOException {
        out.writeInt(table.length);
        for (int plane = 0; plane < width * Long.BYTES; plane++) {
            for (int at = plane / Long.BYTES; at < table.length; at += width) {
                long step = table[at] - (at < width ? 0 : table[at - width]);
                out.write((int) (((step << 1) ^ (step >> 63)) >>> (8 * (plane % Long.BYTES))));
            }
        }
    }

    public static TraceFile read(Path file) throws IOException {
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(new GZIPInputStream(Files.newInputStream(file), 1 << 16)))) {
            if (!in.readUTF().equals(HEAD)) {
                throw new IOException(file + " is not in this version's format of traces. Record it again.");
            }
            List<String> facts = List.of(in.readUTF().split("\n", -1));
            List<List<Trace>> launches = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                List<Trace> launch = new ArrayList<>();
                for (int forks = in.readInt(); forks > 0; forks--) {
                    launch.add(readTrace(in));
                }
                launches.add(launch);
            }
            return new TraceFile(facts, launches);
        }
    }

    private static Trace readTrace(DataInputStream in) throws IOException {
        String benchmark = in.readUTF();
        long overheadNanos = in.readLong();
        long[] wallNanos = readColumns(in, 1);
        LongBuffer heads = LongBuffer.wrap(readColumns(in, 4));
        LongBuffer loads = LongBuffer.wrap(readColumns(in, Load.COLUMNS));
        LongBuffer secondaries = LongBuffer.wrap(readColumns(in, 1));
        long[] samples = readColumns(in, Signal.COLUMNS);
        for (int row = 0; row < samples.length; row += Signal.COLUMNS) {
            relate(samples, row, 1);
        }
        LongBuffer rows = LongBuffer.wrap(samples);
        List<Turn> turns = new ArrayList<>();
        while (heads.hasRemaining()) {
            long[] head = take(heads, 4);
            turns.add(new Turn(
                    take(rows, head[0] * Signal.COLUMNS),
                    head[1],
                    head[2],
                    Load.decode(take(loads, Load.COLUMNS)),
                    take(secondaries, head[3])));
        }
        return new Trace(benchmark, overheadNanos, turns, wallNanos);
    }

    private static long[] take(LongBuffer from, long count) {
        long[] words = new long[(int) count];
        from.get(words);
        return words;
    }

    private static long[] readColumns(DataInputStream in, int width) throws IOException {
        long[] table = new long[in.readInt()];
        byte[] bytes = new byte[table.length / width];
        for (int plane = 0; plane < width * Long.BYTES; plane++) {
            in.readFully(bytes);
            for (int row = 0; row < bytes.length; row++) {
                table[row * width + plane / Long.BYTES] |= (bytes[row] & 0xFFL) << (8 * (plane % Long.BYTES));
            }
        }
        for (int at = 0; at < table.length; at++) {
            table[at] = ((table[at] >>> 1) ^ -(table[at] & 1)) + (at < width ? 0 : table[at - width]);
        }
        return table;
    }
}
