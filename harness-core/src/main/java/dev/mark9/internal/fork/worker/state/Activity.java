package dev.mark9.internal.fork.worker.state;

import java.util.concurrent.atomic.AtomicLong;

/** What user code is doing, for error messages, and a count that moves whenever a fixture or a sample begins. */
public final class Activity {
    private volatile String name = "the harness";
    private final AtomicLong steps = new AtomicLong();

    public void begin(String what) {
        name = what;
        steps.incrementAndGet();
    }

    public String name() {
        return name;
    }

    public long steps() {
        return steps.get();
    }
}
