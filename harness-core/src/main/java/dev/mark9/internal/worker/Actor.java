package dev.mark9.internal.worker;

import dev.mark9.Blackhole;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's view of a case: its objects, its fixtures and its loop. */
final class Actor {
    static final String BENCHMARK = "the benchmark";

    final Activity activity;
    /** Every call so far, timed or not. */
    long calls;

    private final Gauges gauges;
    private long callsBeforeRound;

    private final Stage stage;
    private final List<Instance> instances = new ArrayList<>();
    private final List<Instance.View> views = new ArrayList<>();
    private final Blackhole sink = new Blackhole();
    private final Loop loop;
    private final int[] loopSlots;
    private final int[] teardown;
    private final @Nullable Object[] arguments;
    private final boolean callFixtures;
    private int index;

    /** Makes each object and runs its fork-level set-up before the next is made. */
    Actor(Stage stage, Seat seat, Activity activity) throws ReflectiveOperationException, IOException {
        this.stage = stage;
        this.activity = activity;
        Job.Role role = stage.job.roles().get(seat.role());
        loop = stage.loop(seat);
        loopSlots = role.loopSlots();
        teardown = role.teardown();
        arguments = new Object[loopSlots.length];
        boolean perCall = false;
        for (Job.Slot slot : role.slots()) {
            Instance instance = stage.instance(slot, seat);
            Instance.View view = new Instance.View(slot, instances, activity);
            instance.enterFork(stage, seat, sink, view);
            views.add(view);
            instances.add(instance);
            perCall |= instance.hasCallFixtures;
        }
        callFixtures = perCall;
        gauges = new Gauges(stage, instances);
    }

    boolean hasCallFixtures() {
        return callFixtures;
    }

    void beginRound(boolean warmup) throws ReflectiveOperationException {
        for (int i = 0; i < instances.size(); i++) {
            Instance instance = instances.get(i);
            if (instance.slot.type().equals(JmhObjects.ITERATION_PARAMS)) {
                instance.replace(stage.jmh().iteration(warmup));
            }
            instance.enterRound(views.get(i));
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = instances.get(loopSlots[i]).value();
        }
        gauges.zero();
        callsBeforeRound = calls;
    }

    /** JMH reads counters after the teardown, which may set them, and Mark9's own are read before it. */
    void end(Teardown step, Extras extras) throws ReflectiveOperationException {
        boolean jmh = !stage.job.jmh().isEmpty();
        if (!jmh && step != Teardown.FORK) {
            readCounters(extras);
        }
        for (int slot : teardown) {
            instances.get(slot).leave(step.level(), views.get(slot));
        }
        if (jmh && step != Teardown.LAST_ROUND) {
            readCounters(extras);
        }
    }

    private void readCounters(Extras extras) throws ReflectiveOperationException {
        activity.begin("reading the counters");
        gauges.addTo(extras.counts);
        extras.countCalls(calls - callsBeforeRound);
    }

    void beforeCall() throws ReflectiveOperationException {
        for (int i = 0; callFixtures && i < instances.size(); i++) {
            instances.get(i).aroundCall(true, views.get(i));
        }
        activity.begin(BENCHMARK);
    }

    void afterCall() throws ReflectiveOperationException {
        for (int i = 0; callFixtures && i < teardown.length; i++) {
            instances.get(teardown[i]).aroundCall(false, views.get(teardown[i]));
        }
    }

    void restartIndex() {
        index = 0;
    }

    /** Makes the batch under way end after its current call. Any thread may ask. */
    void cutShort() {
        loop.limit = 0;
    }

    /** Makes a batch of calls, without fixtures, and returns how long it took. */
    long time(int count) throws Throwable {
        Loop batch = loop;
        batch.limit = count;
        long start = System.nanoTime();
        int made = batch.run(arguments, sink, index);
        long nanos = System.nanoTime() - start;
        index += made;
        calls += made;
        return nanos;
    }

    /** Makes calls with their fixtures, and returns how long the calls alone took. */
    long call(int count) throws Throwable {
        long nanos = 0;
        int step = callFixtures ? 1 : count;
        for (int made = 0; made < count; made += step) {
            beforeCall();
            nanos += time(step);
            afterCall();
        }
        return nanos;
    }
}
