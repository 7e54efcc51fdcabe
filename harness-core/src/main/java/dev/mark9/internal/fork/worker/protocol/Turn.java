package dev.mark9.internal.fork.worker.protocol;

/**
 * A worker's answer to a {@link SampleRequest}.
 *
 * @param samples a row of {@link Signal#COLUMNS} values for each sample
 * @param elapsedNanos the whole turn, with its fixtures, lead-in and probes
 * @param compilerNanos how long compiler threads were at work since the previous turn ended
 * @param secondaries the encoded {@link SecondaryResults}
 */
public record Turn(long[] samples, long elapsedNanos, long compilerNanos, Load load, long[] secondaries) {

    public int size() {
        return samples.length / Signal.COLUMNS;
    }

    /** One {@link Signal} of one sample. */
    public long get(int sample, int signal) {
        return samples[sample * Signal.COLUMNS + signal];
    }
}
