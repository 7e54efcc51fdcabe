package dev.mark9.internal.fork.worker.protocol;

/**
 * A request for one turn: samples are taken until {@code nanos} have passed or there are {@code maxSamples}, and always
 * at least one. Several threads take one sample: a window of {@code nanos}, or if that is 0, {@code calls} on each thread.
 *
 * @param calls the calls in each sample
 * @param leadInCalls untimed calls before the first sample, which refill the caches
 * @param restartIndex whether each sample's call index starts at 0, instead of where the last one ended
 * @param touchHeap whether to allocate garbage first, so that the young generation's pages have been used
 */
public record SampleRequest(
        int calls, int maxSamples, long nanos, int leadInCalls, Round round, boolean restartIndex, boolean touchHeap) {
    /** What happens to the round before the turn. */
    public enum Round {
        /** It goes on. */
        SAME,
        /** It ends, and another begins. */
        NEW,
        /** Likewise, and the new one is known not to count. */
        NEW_WARMUP,
        /** Every sample gets one of its own. */
        EACH_SAMPLE
    }

    /** One sample and nothing else. */
    public static SampleRequest single(int calls, Round round) {
        return new SampleRequest(calls, 1, 0, 0, round, true, false);
    }

    public SampleRequest in(Round another) {
        return new SampleRequest(calls, maxSamples, nanos, leadInCalls, another, restartIndex, touchHeap);
    }

    @SuppressWarnings("EnumOrdinal") // both ends have the same classes
    long[] encode() {
        return new long[] {
            calls, maxSamples, nanos, leadInCalls, round.ordinal(), restartIndex ? 1 : 0, touchHeap ? 1 : 0
        };
    }

    @SuppressWarnings("EnumOrdinal")
    static SampleRequest decode(long[] words) {
        return new SampleRequest(
                (int) words[0],
                (int) words[1],
                words[2],
                (int) words[3],
                Round.values()[(int) words[4]],
                words[5] != 0,
                words[6] != 0);
    }
}
