package dev.mark9.internal.fork.counter;

import org.jspecify.annotations.Nullable;

/** A segment of a {@link Frame}, with what it and the JDK's code that it called have done. */
public final class Site {
    /** Past this many frames in all, callers are no longer told apart. */
    private static final int MAX_FRAMES = 100_000;

    static int frames;

    public long hits;
    public long bytecodes;
    public long objects;
    public long bytes;
    public long locks;
    public long exceptions;
    /** The user's methods that it has called, directly or through the JDK. */
    public @Nullable Call calls;

    /** Null for a thread's root. */
    public final @Nullable Frame frame;

    /** How often a site has called one method. */
    public static final class Call {
        public final Frame callee;
        public final @Nullable Call next;
        public long count;

        Call(Frame callee, @Nullable Call next) {
            this.callee = callee;
            this.next = next;
        }
    }

    Site(@Nullable Frame frame) {
        this.frame = frame;
    }

    @SuppressWarnings("ReferenceEquality") // constants are interned
    Frame call(Tally tally, String method, int segments) {
        Call call = calls;
        while (call != null && call.callee.method != method) {
            call = call.next;
        }
        if (call == null) {
            Tally muted = Tally.mute();
            try {
                call = new Call(frameOf(tally, method, segments), calls);
                calls = call;
            } finally {
                muted.unmute();
            }
        }
        call.count++;
        return call.callee;
    }

    /** A recursive call goes back to the frame that is already on the chain, so that the tree stays small. */
    @SuppressWarnings("ReferenceEquality")
    private Frame frameOf(Tally tally, String method, int segments) {
        for (Frame caller = frame; caller != null; caller = caller.parent.frame) {
            if (caller.method == method) {
                return caller;
            }
        }
        return frames++ < MAX_FRAMES || this == tally.root
                ? new Frame(tally, this, method, segments)
                : tally.root.call(tally, method, segments);
    }
}
