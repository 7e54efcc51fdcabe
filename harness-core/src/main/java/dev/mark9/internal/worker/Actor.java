package dev.mark9.internal.worker;

import dev.mark9.Blackhole;
import dev.mark9.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's view of a case: its objects, its fixtures and its loop. */
final class Actor {
    static final String BENCHMARK = "the benchmark";

    final Activity activity;
    private final List<Instance> instances = new ArrayList<>();
    private final Blackhole sink = new Blackhole();
    private final Loop loop;
    private final @Nullable Object[] arguments;
    private final boolean callFixtures;
    private int index;

    /** Makes each object and runs its fork-level set-up before the next is made. */
    Actor(Job.Role role, Stage stage, Activity activity) throws ReflectiveOperationException, IOException {
        this.activity = activity;
        boolean perCall = false;
        for (Job.Slot slot : role.slots()) {
            activity.begin("making ".concat(slot.type()));
            Instance instance = new Instance(slot, slot.kind() == Job.Kind.BLACKHOLE ? sink : stage.make(slot));
            instance.prepare(stage.loader(), instances);
            instance.run(Level.FORK, true, activity);
            instances.add(instance);
            perCall |= instance.has(Level.CALL);
        }
        callFixtures = perCall;
        arguments = new Object[role.loopSlots().length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = instances.get(role.loopSlots()[i]).value;
        }
        activity.begin("loading ".concat(role.host()));
        loop = stage.loop(role);
    }

    boolean hasCallFixtures() {
        return callFixtures;
    }

    void setUp(Level level) throws ReflectiveOperationException {
        for (int i = 0; i < instances.size(); i++) {
            instances.get(i).run(level, true, activity);
        }
        activity.begin(BENCHMARK);
    }

    void tearDown(Level level) throws ReflectiveOperationException {
        for (int i = instances.size() - 1; i >= 0; i--) {
            instances.get(i).run(level, false, activity);
        }
    }

    void restartIndex() {
        index = 0;
    }

    /** Makes a batch of calls, without fixtures, and returns how long it took. */
    long time(int calls) throws Throwable {
        Loop batch = loop;
        batch.limit = calls;
        long start = System.nanoTime();
        batch.run(arguments, sink, index);
        long nanos = System.nanoTime() - start;
        index += calls;
        return nanos;
    }

    /** Makes calls with their fixtures, untimed. */
    void call(int calls) throws Throwable {
        if (callFixtures) {
            for (int i = 0; i < calls; i++) {
                setUp(Level.CALL);
                time(1);
                tearDown(Level.CALL);
            }
        } else if (calls > 0) {
            activity.begin(BENCHMARK);
            time(calls);
        }
    }
}
