package dev.mark9.internal.fork.counter;

import org.jspecify.annotations.Nullable;

/** A method of the user's, as one chain of callers reaches it. */
public final class Frame {
    static final Frame OFF = new Frame(Tally.OFF, Tally.OFF.root, "", 0);

    /** As {@link Segments#describe} has it. */
    public final String method;
    /** One for each segment that has run. */
    public final @Nullable Site[] sites;
    /** The site that first called it. */
    public final Site parent;

    private final Tally tally;

    Frame(Tally tally, Site parent, String method, int segments) {
        this.tally = tally;
        this.parent = parent;
        this.method = method;
        sites = new Site[segments];
    }

    /** What to {@link #leave} for. It is asked before the first segment. */
    public Site caller() {
        return tally.site;
    }

    /** A segment of so many bytecodes begins. */
    public void at(int segment, int bytecodes) {
        if (this != OFF) {
            Site site = sites[segment];
            if (site == null) {
                site = open(segment);
            }
            site.hits++;
            tally.moveTo(site);
            tally.bytecodes = bytecodes;
            if (tally.budget < 0) {
                tally.halt();
            }
        }
    }

    private Site open(int segment) {
        Tally muted = Tally.mute();
        try {
            Site site = new Site(this);
            sites[segment] = site;
            return site;
        } finally {
            muted.unmute();
        }
    }

    public void leave(Site caller) {
        if (this != OFF) {
            tally.moveTo(caller);
        }
    }
}
