package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.state.Placement;

/**
 * Notices when something else is using this core's execution units, which no JVM or OS counter shows.
 *
 * <p>It times two tiny loops. The wide one has independent chains, so it is bound by throughput and slows down when a
 * sibling hardware thread is busy. The narrow one is a single chain of multiplications, bound by latency, and hardly
 * notices. Their ratio cancels the clock speed and has one sharp value on a quiet core, which the parent learns.
 *
 * <p>The quiet value holds only while the machine code stays the same. So both loops end on a volatile limit, which
 * keeps the JIT from unrolling them by a profile, and both methods are longer than the 325 bytes that it will inline.
 */
public final class CoreProbe {
    private static final int WIDE_PASSES = 750;

    /** Enough short runs to take both loops past the top compiler's threshold. A matched fork's plan can put that off. */
    private static final int PRIMING_RUNS = Placement.isVaried() ? 8000 : 700;
    /** A probe this slow is not compiled, and would cost more than the samples that it guards. */
    private static final long TOO_SLOW_NANOS = 80_000;

    private static final int SKIPS_WHEN_SLOW = 20;

    /** A coarse timer needs longer loops. */
    private final int length;

    private volatile int limit;
    private long seed = 0x2545F4914F6CDD1DL;
    private int skips;
    private long narrowNanos = Signal.ABSENT;

    public CoreProbe(int length) {
        this.length = length;
        limit = 24;
        for (int i = 0; i < PRIMING_RUNS; i++) {
            seed += wide(seed) + narrow(seed);
        }
    }

    /** The ratio of the two times, scaled; or {@link Signal#ABSENT}. */
    public long read() {
        if (skips > 0) {
            skips--;
            return Signal.ABSENT;
        }
        // A few passes first bring the code back into the caches.
        limit = 2;
        seed += wide(seed) + narrow(seed);
        limit = WIDE_PASSES * length;
        long start = System.nanoTime();
        long x = wide(seed);
        limit = Signal.PACE_PASSES * length;
        long middle = System.nanoTime();
        seed = narrow(x);
        long wideNanos = middle - start;
        narrowNanos = System.nanoTime() - middle;
        if (wideNanos > length * TOO_SLOW_NANOS && narrowNanos > length * TOO_SLOW_NANOS / 8) {
            skips = SKIPS_WHEN_SLOW;
        }
        return narrowNanos <= 0 ? Signal.ABSENT : wideNanos * Signal.PROBE_SCALE / narrowNanos;
    }

    /** The narrow loop's time at the last reading, for its usual length. */
    public long paceNanos() {
        return narrowNanos / length;
    }

    private long wide(long k) {
        long a = k + 1, b = k + 2, c = k + 3, d = k + 4, e = k + 5, f = k + 6;
        int n = 0;
        do {
            a = (a + k) ^ 0x11;
            b = (b + k) ^ 0x13;
            c = (c + k) ^ 0x17;
            d = (d + k) ^ 0x1D;
            e = (e + k) ^ 0x1F;
            f = (f + k) ^ 0x25;
            a = (a + k) ^ 0x29;
            b = (b + k) ^ 0x2B;
            c = (c + k) ^ 0x2F;
            d = (d + k) ^ 0x35;
            e = (e + k) ^ 0x3B;
            f = (f + k) ^ 0x3D;
            a = (a + k) ^ 0x43;
            b = (b + k) ^ 0x47;
            c = (c + k) ^ 0x49;
            d = (d + k) ^ 0x4F;
            e = (e + k) ^ 0x53;
            f = (f + k) ^ 0x59;
            a = (a + k) ^ 0x61;
            b = (b + k) ^ 0x65;
            c = (c + k) ^ 0x67;
            d = (d + k) ^ 0x6B;
            e = (e + k) ^ 0x6D;
            f = (f + k) ^ 0x71;
            a = (a + k) ^ 0x11;
            b = (b + k) ^ 0x13;
            c = (c + k) ^ 0x17;
            d = (d + k) ^ 0x1D;
            e = (e + k) ^ 0x1F;
            f = (f + k) ^ 0x25;
            a = (a + k) ^ 0x29;
            b = (b + k) ^ 0x2B;
            c = (c + k) ^ 0x2F;
            d = (d + k) ^ 0x35;
            e = (e + k) ^ 0x3B;
            f = (f + k) ^ 0x3D;
            a = (a + k) ^ 0x43;
            b = (b + k) ^ 0x47;
            c = (c + k) ^ 0x49;
            d = (d + k) ^ 0x4F;
            e = (e + k) ^ 0x53;
            f = (f + k) ^ 0x59;
            a = (a + k) ^ 0x61;
            b = (b + k) ^ 0x65;
            c = (c + k) ^ 0x67;
            d = (d + k) ^ 0x6B;
            e = (e + k) ^ 0x6D;
            f = (f + k) ^ 0x71;
        } while (++n < limit);
        return a ^ b ^ c ^ d ^ e ^ f;
    }

    private long narrow(long seed) {
        long k = seed | 1;
        long x = k;
        int n = 0;
        do {
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
            x = x * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k * k;
            k = x;
        } while (++n < limit);
        return x;
    }
}
