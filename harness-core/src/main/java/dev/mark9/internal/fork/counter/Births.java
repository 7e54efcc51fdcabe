package dev.mark9.internal.fork.counter;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Objects that have been made, held weakly, so that the collector says which of them are still alive. */
final class Births {
    /** Each takes about fifty bytes of the benchmark's heap, so only a small part of that goes to them. */
    private static final long MOST = Runtime.getRuntime().maxMemory() / 500;

    private List<Birth> all = new ArrayList<>();
    private int sweepAt = 1 << 16;
    private boolean overflowed;

    static final class Birth extends WeakReference<Object> {
        final Site site;

        Birth(Object object, Site site) {
            super(object);
            this.site = site;
        }
    }

    synchronized void add(Object object, Site site) {
        if (overflowed) {
            return;
        }
        all.add(new Birth(object, site));
        if (all.size() >= sweepAt) {
            if (all.size() >= MOST) {
                System.gc();
            }
            sweep();
            overflowed = all.size() > MOST / 2;
            sweepAt = (int) Math.min(MOST, Math.max(sweepAt, 2L * all.size()));
        }
    }

    private void sweep() {
        List<Birth> alive = new ArrayList<>();
        for (Birth birth : all) {
            Object object = birth.get();
            // What frees a dead direct buffer lives until another thread has got to it.
            if (object != null && !HeapWalk.isBookkeeping(object)) {
                alive.add(birth);
            }
        }
        all = alive;
    }

    /** Those that are alive now; null if there were too many, or if this JVM collects nothing. */
    synchronized @Nullable List<Birth> survivors() {
        if (!all.isEmpty() && !overflowed) {
            WeakReference<Object> dead = new WeakReference<>(new Object());
            System.gc();
            overflowed = dead.get() != null;
            sweep();
        }
        return overflowed ? null : all;
    }

    /** Those that the collector has not taken yet, alive or not. */
    synchronized List<Birth> soFar() {
        return overflowed ? List.of() : all;
    }
}
