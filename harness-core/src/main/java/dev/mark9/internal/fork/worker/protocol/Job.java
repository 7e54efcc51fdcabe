package dev.mark9.internal.fork.worker.protocol;

import dev.mark9.Blackhole;
import dev.mark9.Level;
import dev.mark9.internal.fork.worker.state.Loop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything a worker needs to run one case.
 *
 * @param roles the methods to call; one, unless threads form an asymmetric group
 * @param groups how many copies of the roles' threads there are
 * @param threaded whether the calls are made on threads of their own, and measured by wall time
 * @param timedCalls the calls in each timing that is kept for a histogram; 0 to time only whole samples
 * @param probe how many times its usual length the busy-core probe runs between samples; 0 for not at all
 * @param jmh one element for a JMH benchmark, otherwise none
 * @param periodPicos the time from when one call is due until the next is; 0 if each follows the last
 * @param withSetUp whether the first sample's time has the set-up too
 */
public record Job(
        List<Role> roles,
        int groups,
        boolean threaded,
        int timedCalls,
        int probe,
        List<Padding> paddings,
        List<Jmh> jmh,
        long periodPicos,
        boolean withSetUp) {
    /**
     * A method and the objects it works on.
     *
     * @param host the class in whose package and loader the loop is defined
     * @param loop the class file of a {@link Loop}
     * @param threads its threads in each group
     * @param slots the objects, in the order they are set up
     * @param teardown the slots in the order they are torn down
     * @param loopSlots the slots handed to the loop, in order
     */
    public record Role(
            String name, String host, byte[] loop, int threads, List<Slot> slots, int[] teardown, int[] loopSlots) {}

    /**
     * One object that the worker makes.
     *
     * @param type its class's binary name
     */
    public record Slot(
            Kind kind,
            String type,
            Sharing sharing,
            List<Assignment> assignments,
            List<Hook> hooks,
            List<CounterSource> counters) {
        /** A slot that has no parameters or fixtures. */
        public static Slot of(Kind kind, String type) {
            return new Slot(kind, type, Sharing.THREAD, List.of(), List.of(), List.of());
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
        /** A continuation for a Kotlin {@code suspend} function. */
        CONTINUATION,
        /** The user's copy of JMH. */
        JMH,
        /** The caller, in-process; {@code type} is its index among the objects given to the session. */
        GIVEN,
        /** A file that holds a serialized array; {@code type} is its index there, a space and the file. */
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

    /**
     * A user's counter.
     *
     * @param events whether it is reported as a total, and not as a rate
     */
    public record CounterSource(String owner, String name, boolean method, boolean events) {}

    /** The class file of a subclass that adds a few cache lines to a state. */
    public record Padding(String type, byte[] subclass) {}

    /**
     * What JMH's own objects tell a benchmark.
     *
     * @param phrase what the constructor of its Blackhole asks for
     * @param params names and values in turn
     */
    public record Jmh(
            String benchmark,
            String mode,
            String unit,
            String phrase,
            List<String> params,
            int forks,
            int operations,
            int timeoutSeconds,
            Phase warmup,
            Phase measurement) {}

    /** JMH's warm-up or measurement. */
    public record Phase(int iterations, long nanos, int batch) {}

    /**
     * Something that is counted beside the samples.
     *
     *
     * @param threads those that add to it
     */
    public record Count(String name, CountKind kind, int threads) {}

    /** What is counted: a member's calls, or a user's counter that is shown as a rate or as a total. */
    public enum CountKind {
        ROLE,
        OPERATIONS,
        EVENTS
    }

    /** The threads of all roles and groups together. */
    public int threads() {
        int threads = 0;
        for (Role role : roles) {
            threads += groups * role.threads();
        }
        return threads;
    }

    /** The calls of each role, if there are several, and then the users' counters, which add up by name. */
    public List<Count> counts() {
        List<Count> counts = new ArrayList<>();
        Map<String, Count> counters = new LinkedHashMap<>();
        for (Role role : roles) {
            if (roles.size() > 1) {
                counts.add(new Count(role.name(), CountKind.ROLE, groups * role.threads()));
            }
            for (Slot slot : role.slots()) {
                for (CounterSource counter : slot.counters()) {
                    Count earlier = counters.get(counter.name());
                    int threads = groups * role.threads() + (earlier == null ? 0 : earlier.threads());
                    counters.put(
                            counter.name(),
                            new Count(
                                    counter.name(),
                                    counter.events() ? CountKind.EVENTS : CountKind.OPERATIONS,
                                    threads));
                }
            }
        }
        counts.addAll(counters.values());
        return counts;
    }
}
