package dev.mark9.internal;

import dev.mark9.internal.common.data.Failure;
import java.util.function.DoublePredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/** How a simulated benchmark behaves. Times within a fork are in seconds since it started. */
public final class Workload {
    /** The cost of a call in nanoseconds. */
    public interface Cost {
        double at(int fork, double seconds);
    }

    public final Cost cost;
    public DoublePredicate compiling = seconds -> seconds < 0.05;
    public DoublePredicate faulting = seconds -> false;
    /** Whether those faults are a growing heap's, rather than a mapped file's. */
    public boolean faultsInHeap = true;

    /** Whether its heap has only new pages until garbage has taken it past them. */
    public boolean freshHeap;
    /** When a turn spends 1.5 s outside its samples, as in a slow fixture. */
    public double stallAt = Double.POSITIVE_INFINITY;

    /** What each turn takes beyond the time that the fork reports. */
    public long handoverNanos;

    public long rareEvery = Long.MAX_VALUE;
    public long rareNanos;
    /** Pages outside the heap that a rare call touches for the first time. */
    public long rareFaults;

    public long gcEvery = Long.MAX_VALUE;
    public long pauseNanos;
    public long bytesPerCall;

    /** What each call allocates besides, by the number of the fork. */
    public IntUnaryOperator extraBytes = fork -> 0;

    /** What a call allocates besides until it is compiled, by its number; null if nothing. */
    public LongUnaryOperator earlyBytes;

    public boolean retains;

    /** Whether its time is the same at any clock speed and beside a busy sibling, as that of a wait is. */
    public boolean waits;

    private long modePeriod = Long.MAX_VALUE;

    /** The share of the time in which the measuring thread waits for a core behind the benchmark's own threads. */
    public double behindOwnThreads;

    /** The share of a core that its threads go on using between turns. */
    public double background;

    /** The seconds in a fork at which it is stopped for ten. */
    public double stoppedAt = Double.POSITIVE_INFINITY;

    /** What it is seen to share with other forks; null if nothing. */
    public String shares;

    /** Whether its set-up fails beside another fork, for a cause that cannot be seen. */
    public boolean failsInCompany;
    /** How its forks fail, from the one of this number on; null if they do not. */
    public Failure failure;

    public int failsFrom;

    public Workload(Cost cost) {
        this.cost = cost;
    }

    public static Workload of(double nanos) {
        return new Workload((fork, seconds) -> nanos);
    }

    public Workload compiling(DoublePredicate when) {
        compiling = when;
        return this;
    }

    public Workload faulting(DoublePredicate when) {
        faulting = when;
        return this;
    }

    public Workload rare(long every, long nanos) {
        rareEvery = every;
        rareNanos = nanos;
        return this;
    }

    public Workload collecting(long every, long nanos) {
        gcEvery = every;
        pauseNanos = nanos;
        bytesPerCall = 64;
        return this;
    }

    public Workload allocating(long bytes) {
        bytesPerCall = bytes;
        return this;
    }

    /** Of each period of so many calls, the last third cost double. */
    public Workload bimodal(long calls) {
        modePeriod = calls;
        return this;
    }

    /** How many of its first calls cost double. */
    long doubledAmong(long calls) {
        long third = modePeriod / 3;
        return calls / modePeriod * third + Math.max(0, calls % modePeriod - (modePeriod - third));
    }

    public Workload retaining() {
        retains = true;
        return this;
    }
}
