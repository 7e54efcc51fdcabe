package dev.mark9.internal.fork.counter;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Bounds and measures the work of calls on the thread that has made it, and says where that work was. */
public final class Budget {
    private final Tally tally = Tally.open();
    private final IdentityHashMap<String, Integer> hashes = new IdentityHashMap<>();
    private final Set<String> watched;
    private long given;

    /** The argument has the methods whose places are wanted, each as {@code pkg/Class.name}; if it is empty, all are. */
    public Budget(Set<String> watched) {
        this.watched = watched;
    }

    /** A call begins, and may do so much work. */
    public void start(long work) {
        tally.moveTo(tally.root);
        tally.halted = false;
        given = work;
        tally.budget = work;
    }

    /** It has ended. This gives its work, which is all that it was given if it has been stopped. */
    public long stop() {
        tally.moveTo(tally.root);
        long spent = tally.halted ? given : given - tally.budget;
        tally.budget = Long.MAX_VALUE;
        return spent;
    }

    /** The bytecodes of each segment of the watched methods since the test began, by a hash of its place. */
    public Map<Integer, Long> places() {
        Tally muted = Tally.mute();
        try {
            Map<Integer, Long> places = new TreeMap<>();
            Deque<Site> open = new ArrayDeque<>(List.of(tally.root));
            while (!open.isEmpty()) {
                Site site = open.pop();
                for (Site.Call call = site.calls; call != null; call = call.next) {
                    if (call.callee.parent == site) {
                        add(call.callee, places, open);
                    }
                }
            }
            return places;
        } finally {
            muted.unmute();
        }
    }

    private void add(Frame frame, Map<Integer, Long> places, Deque<Site> open) {
        Integer hash = hashes.get(frame.method);
        if (hash == null) {
            hash = watched.isEmpty() || watched.contains(frame.method.substring(0, frame.method.indexOf(';')))
                    ? frame.method.hashCode() | 1
                    : 0;
            hashes.put(frame.method, hash);
        }
        for (int segment = 0; segment < frame.sites.length; segment++) {
            Site site = frame.sites[segment];
            if (site != null) {
                open.push(site);
                if (hash != 0) {
                    places.put(
                            31 * hash + segment,
                            places.getOrDefault(31 * hash + segment, 0L) + site.bytecodes + (site.bytes >> 3));
                }
            }
        }
    }
}
