package dev.mark9.internal;

import java.util.Random;

/** Another tenant of the simulated core. It works in bursts of random length, with random gaps. */
public final class Neighbour {
    /** How many times as long work takes beside it. */
    static final double SLOWDOWN = 1.6;

    private final Random random = new Random(11);
    private final double burstNanos;
    private final double gapNanos;
    private boolean busy;
    private double until;

    /** One whose bursts last so long on average, and fill this share of the time. */
    public Neighbour(long burstNanos, double busyShare) {
        this.burstNanos = (double) burstNanos;
        gapNanos = this.burstNanos * (1 - busyShare) / busyShare;
    }

    /** The times that it is asked about must not go back. */
    boolean isBusy(double now) {
        while (until <= now) {
            busy = !busy;
            until += random.nextExponential() * (busy ? burstNanos : gapNanos);
        }
        return busy;
    }

    /** How long some work takes that begins now. */
    double stretch(double now, double work) {
        double at = now;
        for (double left = work; left > 1e-3; ) {
            double slowdown = isBusy(at) ? SLOWDOWN : 1;
            double spent = Math.min(Math.max(until - at, 1e-3), left * slowdown);
            at += spent;
            left -= spent / slowdown;
        }
        return at - now;
    }
}
