package dev.mark9.internal.define.model;

import dev.mark9.internal.fork.worker.protocol.Job;

/**
 * What only a JMH benchmark has. A number that its author left unset is negative.
 *
 * @param phrase what the constructor of its JMH's Blackhole asks for
 * @param jvm the executable that its forks must run on; empty for the side's
 */
public record IterationSettings(Job.Phase warmup, Job.Phase measurement, int forks, String phrase, String jvm) {
    private static final int ITERATIONS = 5;
    private static final long NANOS = 10_000_000_000L;
    private static final int FORKS = 5;

    /** With JMH's defaults, which differ for single shots. */
    public IterationSettings resolve(boolean singleShot) {
        return new IterationSettings(
                resolve(warmup, singleShot ? 0 : ITERATIONS),
                resolve(measurement, singleShot ? 1 : ITERATIONS),
                forks < 0 ? FORKS : forks,
                phrase,
                jvm);
    }

    IterationSettings withBatch(int calls) {
        return new IterationSettings(
                warmup, new Job.Phase(measurement.iterations(), measurement.nanos(), calls), forks, phrase, jvm);
    }

    private static Job.Phase resolve(Job.Phase phase, int iterations) {
        return new Job.Phase(
                phase.iterations() < 0 ? iterations : phase.iterations(),
                phase.nanos() < 0 ? NANOS : phase.nanos(),
                Math.max(1, phase.batch()));
    }
}
