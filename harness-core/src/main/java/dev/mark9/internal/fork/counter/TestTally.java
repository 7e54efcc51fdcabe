package dev.mark9.internal.fork.counter;

import java.util.IdentityHashMap;

/** What the runner of a project's tests calls around each test. */
public final class TestTally {
    private final IdentityHashMap<String, Integer> numbers = new IdentityHashMap<>();

    /** A test begins on this thread, with identity hashes that owe nothing to the tests before it. */
    public void begin(int hashSeed) {
        Tally.open();
        limit(Long.MAX_VALUE);
        Tally muted = Tally.mute();
        Hashes.restart(hashSeed);
        muted.unmute();
        Tally.forget();
    }

    /** Lets the project's code do so much more work on this thread, and then has it throw. */
    public void limit(long work) {
        Tally.current().budget = work;
        Tally.current().halted = false;
    }

    public boolean wasHalted() {
        return Tally.current().halted;
    }

    /** Whether this thread no longer counts. */
    public boolean hasStopped() {
        return !Tally.isCounting();
    }

    /** It has ended. This writes its {@link Dump}, that of the initialisers which it has set off, and how many classes it has loaded. */
    public Encoder end(Encoder out) {
        Tally muted = Tally.mute();
        try {
            return out.block(new Dump(numbers).take(CountingAgent.UNHANDLED))
                    .block(new Dump(numbers).takeOnce())
                    .number(CountingAgent.LOADED.getAndSet(0));
        } finally {
            muted.unmute();
        }
    }
}
