package dev.mark9.internal.worker;

import dev.mark9.Blackhole;
import dev.mark9.Level;
import java.util.List;

/**
 * Everything a worker needs to run one case.
 *
 * @param roles the methods to call; one, unless threads form an asymmetric group
 * @param probe whether to run the busy-core probe between samples
 */
public record Job(List<Role> roles, Timing timing, boolean probe) {

    /** What one sample times. */
    public enum Timing {
        /** A batch of calls. */
        BATCH,
        /** Every call alone, keeping the times. */
        EACH_CALL
    }

    /**
     * A method and the objects it works on.
     *
     * @param host the class in whose package and loader the loop is defined
     * @param loop the class file of a {@link Loop}
     * @param slots the objects, in the order they are set up; they are torn down in reverse
     * @param loopSlots the slots handed to the loop, in order
     */
    public record Role(String name, String host, byte[] loop, int threads, List<Slot> slots, int[] loopSlots) {}

    /**
     * One object that the worker makes.
     *
     * @param type its class's binary name
     */
    public record Slot(Kind kind, String type, Sharing sharing, List<Assignment> assignments, List<Hook> hooks) {

        /** A slot that has no parameters or fixtures. */
        public static Slot of(Kind kind, String type) {
            return new Slot(kind, type, Sharing.THREAD, List.of(), List.of());
        }
    }

    /** Where a slot's object comes from. */
    public enum Kind {
        /** The class's no-argument constructor. */
        STATE,
        /** Nowhere: the class has only static members. */
        STATIC,
        /** The thread's {@link Blackhole}. */
        BLACKHOLE,
        /** The caller, in-process; {@code type} is its index among the objects given to the session. */
        GIVEN,
        /** The file that {@code type} names, which holds a serialized lambda. */
        SERIALIZED
    }

    /** Which threads see the same object. */
    public enum Sharing {
        THREAD,
        GROUP,
        ALL
    }

    /** A parameter's value for one field. */
    public record Assignment(String owner, String field, String value) {}

    /**
     * A fixture.
     *
     * @param arguments the slots passed to it
     */
    public record Hook(Level level, boolean setup, String owner, String method, String descriptor, int[] arguments) {}

    /** The threads of all roles together. */
    public int threads() {
        int threads = 0;
        for (Role role : roles) {
            threads += role.threads();
        }
        return threads;
    }
}
