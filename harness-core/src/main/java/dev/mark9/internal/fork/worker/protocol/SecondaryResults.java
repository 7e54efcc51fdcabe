package dev.mark9.internal.fork.worker.protocol;

import java.util.Arrays;

/**
 * What a turn gathers beside its samples: counts, and a histogram of timings in buckets that are under 1% wide. It travels
 * as the number of counts, their bits, and then pairs of a time and how often it occurred.
 *
 * <p>The counts are the job's {@link Job#counts}, then the calls in the rounds whose counters were read, then the number
 * of those rounds. They come twice: for the turn itself, and for the round that was ended just before it.
 */
public final class SecondaryResults {
    private static final int PRECISION_BITS = 7;

    public final double[] counts;

    private final long[] buckets;
    private long longest;

    public SecondaryResults(Job job) {
        counts = new double[job.counts().isEmpty() ? 0 : 2 * (job.counts().size() + 2)];
        buckets = new long[job.timedCalls() == 0 ? 0 : Long.SIZE << PRECISION_BITS];
    }

    public void countCalls(long calls) {
        if (counts.length > 0) {
            counts[counts.length / 2 - 2] += (double) calls;
        }
    }

    public void countRound() {
        if (counts.length > 0) {
            counts[counts.length / 2 - 1]++;
        }
    }

    /** Sets what has been counted so far aside, as belonging to the turn before. */
    public void closePreviousTurn() {
        countRound();
        System.arraycopy(counts, 0, counts, counts.length / 2, counts.length / 2);
        Arrays.fill(counts, 0, counts.length / 2, 0);
    }

    public void record(long nanos) {
        long time = Math.max(1, nanos);
        buckets[bucket(time)]++;
        longest = Math.max(longest, time);
    }

    private static int bucket(long nanos) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos) - PRECISION_BITS);
        return (shift << PRECISION_BITS) + (int) (nanos >>> shift);
    }

    /** Moves all of another's into this one. */
    public void take(SecondaryResults other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
        for (int i = 0; i < buckets.length; i++) {
            buckets[i] += other.buckets[i];
        }
        longest = Math.max(longest, other.longest);
        other.clear();
    }

    /** Encodes it and empties it. The longest timing stays exact. */
    public long[] drain() {
        int top = longest == 0 ? -1 : bucket(longest);
        long[] words = new long[1 + counts.length + 2 * (top + 2)];
        int end = 0;
        words[end++] = counts.length;
        for (double count : counts) {
            words[end++] = Double.doubleToLongBits(count);
        }
        if (top >= 0) {
            buckets[top]--;
            words[end++] = longest;
            words[end++] = 1;
        }
        for (int i = 0; i <= top; i++) {
            if (buckets[i] > 0) {
                int shift = Math.max(0, (i >> PRECISION_BITS) - 1);
                long middle = ((long) (i - (shift << PRECISION_BITS)) << shift) + ((1L << shift) >> 1);
                words[end++] = Math.min(middle, longest);
                words[end++] = buckets[i];
            }
        }
        clear();
        return Arrays.copyOf(words, end);
    }

    private void clear() {
        Arrays.fill(counts, 0);
        Arrays.fill(buckets, 0);
        longest = 0;
    }

    /** One count of a turn. */
    public static double count(long[] words, int index) {
        return Double.longBitsToDouble(words[1 + index]);
    }

    /** One count of the round that ended before a turn. */
    public static double closingCount(long[] words, int index) {
        return count(words, (int) words[0] / 2 + index);
    }

    /** The pairs of a turn. */
    public static long[] timings(long[] words) {
        return words.length == 0 ? words : Arrays.copyOfRange(words, 1 + (int) words[0], words.length);
    }
}
