package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.QuietRatio;
import java.util.List;

/**
 * How a neighbour came and went during some samples.
 *
 * @param busyShare the share of the probe's readings that were not quiet
 * @param switchShare of the samples that began on a quiet core, the share that did not end on one
 */
record Switching(double busyShare, double switchShare) {
    static Switching of(List<Sample> samples, QuietRatio quietRatio) {
        long began = SampleBatch.sum(samples, sample -> Probe.isQuiet(sample.probeBefore(), quietRatio) ? 1 : 0);
        long stayed = SampleBatch.sum(samples, sample -> Probe.isQuiet(sample, quietRatio) ? 1 : 0);
        return began == 0
                ? new Switching(Probe.ran(quietRatio) ? 1 : 0, 0)
                : new Switching(1 - (double) began / samples.size(), 1 - (double) stayed / (double) began);
    }

    /**
     * The share of their time for which the core was busy during samples that began and ended quiet, if the neighbour switches
     * at random moments. It nears the busy share as the readings at a sample's two ends have less to do with each other.
     */
    double unseenShare() {
        if (switchShare == 0) {
            return 0;
        }
        double quiet = 1 - busyShare;
        double correlation = Math.max(1e-9, Math.min(0.999, 1 - switchShare / busyShare));
        double farFromEnds = 1 + correlation + 2 * (1 - correlation) / Math.log(correlation);
        return busyShare * quiet * farFromEnds / (quiet + busyShare * correlation);
    }
}
