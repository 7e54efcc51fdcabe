package dev.mark9.internal.fork.worker.state;

import dev.mark9.Blackhole;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's view of a case: its objects, its fixtures and its loop. */
public final class Invoker {
    public static final String BENCHMARK = "the benchmark";

    public final Activity activity;
    /** Every call so far, timed or not. */
    public long calls;

    private final Counters counters;
    private long callsBeforeRound;

    private final StateFactory factory;
    private final List<StateInstance> instances = new ArrayList<>();
    private final List<StateInstance.View> views = new ArrayList<>();
    private final Blackhole sink = new Blackhole();
    private final Loop loop;
    private final int[] loopSlots;
    private final int[] teardown;
    private final @Nullable Object[] arguments;
    private final boolean callFixtures;
    private int index;

    /** Makes each object and runs its fork-level set-up before the next is made. */
    public Invoker(StateFactory factory, ThreadSlot threadSlot, Activity activity)
            throws ReflectiveOperationException, IOException {
        this.factory = factory;
        this.activity = activity;
        Job.Role role = factory.job.roles().get(threadSlot.role());
        loop = factory.loop(threadSlot);
        loopSlots = role.loopSlots();
        teardown = role.teardown();
        arguments = new Object[loopSlots.length];
        boolean perCall = false;
        for (Job.Slot slot : role.slots()) {
            StateInstance instance = factory.instance(slot, threadSlot);
            StateInstance.View view = new StateInstance.View(slot, instances, activity);
            instance.enterFork(factory, threadSlot, sink, view);
            views.add(view);
            instances.add(instance);
            perCall |= instance.hasCallFixtures;
        }
        callFixtures = perCall;
        counters = new Counters(factory, instances);
    }

    public boolean hasCallFixtures() {
        return callFixtures;
    }

    public void beginRound(boolean warmup) throws ReflectiveOperationException {
        for (int i = 0; i < instances.size(); i++) {
            StateInstance instance = instances.get(i);
            if (instance.slot.type().equals(JmhObjects.ITERATION_PARAMS)) {
                instance.replace(factory.jmh().iteration(warmup));
            }
            instance.enterRound(views.get(i));
        }
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = instances.get(loopSlots[i]).value();
        }
        counters.zero();
        callsBeforeRound = calls;
    }

    /** JMH reads counters after the teardown, which may set them, and Mark9's own are read before it. */
    public void end(Teardown step, SecondaryResults secondaries) throws ReflectiveOperationException {
        boolean jmh = !factory.job.jmh().isEmpty();
        if (!jmh && step != Teardown.FORK) {
            readCounters(secondaries);
        }
        for (int slot : teardown) {
            instances.get(slot).leave(step.level(), views.get(slot));
        }
        if (jmh && step != Teardown.LAST_ROUND) {
            readCounters(secondaries);
        }
    }

    private void readCounters(SecondaryResults secondaries) throws ReflectiveOperationException {
        activity.begin("reading the counters");
        counters.addTo(secondaries.counts);
        secondaries.countCalls(calls - callsBeforeRound);
    }

    public void beforeCall() throws ReflectiveOperationException {
        for (int i = 0; callFixtures && i < instances.size(); i++) {
            instances.get(i).aroundCall(true, views.get(i));
        }
        activity.begin(BENCHMARK);
    }

    public void afterCall() throws ReflectiveOperationException {
        for (int i = 0; callFixtures && i < teardown.length; i++) {
            instances.get(teardown[i]).aroundCall(false, views.get(teardown[i]));
        }
    }

    public void restartIndex() {
        index = 0;
    }

    /** Makes the batch under way end after its current call. Any thread may ask. */
    public void cutShort() {
        loop.limit = 0;
    }

    /** Makes a batch of calls, without fixtures, and returns how long it took. */
    public long time(int count) throws Throwable {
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
    public long call(int count) throws Throwable {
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
