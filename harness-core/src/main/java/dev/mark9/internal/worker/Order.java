package dev.mark9.internal.worker;

/**
 * A request for one turn: samples are taken until {@code nanos} have passed or there are {@code maxSamples}, and always
 * at least one.
 *
 * @param calls the calls in each sample
 * @param leadInCalls untimed calls before the first sample, which refill the caches
 * @param newRound whether to end the current round and begin another first
 * @param restartIndex whether each sample's call index starts at 0, instead of where the last one ended
 * @param touchHeap whether to allocate garbage first, so that the young generation's pages have been used
 */
public record Order(
        int calls,
        int maxSamples,
        long nanos,
        int leadInCalls,
        boolean newRound,
        boolean restartIndex,
        boolean touchHeap) {

    /** One sample and nothing else. */
    public static Order single(int calls, boolean newRound) {
        return new Order(calls, 1, 0, 0, newRound, true, false);
    }

    long[] encode() {
        return new long[] {
            calls, maxSamples, nanos, leadInCalls, newRound ? 1 : 0, restartIndex ? 1 : 0, touchHeap ? 1 : 0
        };
    }

    static Order decode(long[] words) {
        return new Order(
                (int) words[0], (int) words[1], words[2], (int) words[3], words[4] != 0, words[5] != 0, words[6] != 0);
    }
}
