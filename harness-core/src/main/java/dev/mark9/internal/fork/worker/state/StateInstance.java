package dev.mark9.internal.fork.worker.state;

import dev.mark9.Blackhole;
import dev.mark9.Level;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Values;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The object in one slot, with its parameters set and its fixtures ready to call. Of the threads that share it, the
 * first to enter a fork or a round sets it up while the others wait, and the last to leave tears it down.
 */
final class StateInstance {
    /** Two cache lines, since processors fetch them in pairs. */
    private static final int SPACER_LONGS = 16;

    final Job.Slot slot;
    final boolean hasCallFixtures;

    /** The object between two spacers. They are all the padding that a class gets if it cannot be extended. */
    private final @Nullable Object[] spaced = new Object[3];

    private final List<Fixture> fixtures = new ArrayList<>();
    private int inFork;
    private int inRound;
    private boolean hadRound;

    private record Fixture(
            String label, Method method, @Nullable Object[] arguments) {}

    /**
     * How one thread sees it. A fixture's arguments are those of the thread that runs it.
     *
     * @param slot the slot in that thread's role
     * @param all that thread's instances, by slot
     */
    record View(Job.Slot slot, List<StateInstance> all, Activity activity) {}

    StateInstance(Job.Slot slot) {
        this.slot = slot;
        boolean perCall = false;
        for (Job.Hook hook : slot.hooks()) {
            perCall |= hook.level() == Level.CALL;
        }
        hasCallFixtures = perCall;
    }

    @Nullable
    Object value() {
        return spaced[1];
    }

    void replace(Object value) {
        spaced[1] = value;
    }

    /** Makes the object and runs its fork-level set-up, whose arguments come from the slots entered before. */
    synchronized void enterFork(StateFactory factory, ThreadSlot threadSlot, Blackhole sink, View view)
            throws ReflectiveOperationException, IOException {
        if (inFork == 0) {
            view.activity().begin("making ".concat(slot.type()));
            spaced[0] = new long[SPACER_LONGS];
            spaced[1] = factory.make(slot, threadSlot, sink);
            spaced[2] = new long[SPACER_LONGS];
            prepare(factory.loader);
            setUpOnce(Level.FORK, view);
        }
        inFork++;
    }

    private void prepare(ClassLoader loader) throws ReflectiveOperationException {
        for (Job.Assignment assignment : slot.assignments()) {
            Field field = Class.forName(assignment.owner(), true, loader).getDeclaredField(assignment.field());
            field.setAccessible(true);
            field.set(value(), Values.convert(field.getType(), assignment.value()));
        }
        fixtures.clear();
        for (Job.Hook hook : slot.hooks()) {
            Class<?>[] types = MethodType.fromMethodDescriptorString(hook.descriptor(), loader)
                    .parameterArray();
            Method method = Class.forName(hook.owner(), true, loader).getDeclaredMethod(hook.method(), types);
            method.setAccessible(true);

            String label = (hook.setup() ? "set-up " : "teardown ").concat(hook.method());
            fixtures.add(new Fixture(label, method, new Object[types.length]));
        }
    }

    synchronized void enterRound(View view) throws ReflectiveOperationException {
        if (inRound++ > 0) {
            return;
        }
        if (hadRound) {
            run(Level.ROUND, true, view);
        } else {
            setUpOnce(Level.ROUND, view);
        }
        hadRound = true;
    }

    /** A counting fork knows this method by its name, and counts what it runs as start-up. */
    private void setUpOnce(Level level, View view) throws ReflectiveOperationException {
        run(level, true, view);
    }

    synchronized void leave(Level level, View view) throws ReflectiveOperationException {
        if ((level == Level.ROUND ? --inRound : --inFork) == 0) {
            run(level, false, view);
        }
    }

    /** Every thread runs a shared state's call-level fixtures, but one at a time. */
    void aroundCall(boolean setup, View view) throws ReflectiveOperationException {
        if (hasCallFixtures && slot.sharing() == Job.Sharing.THREAD) {
            run(Level.CALL, setup, view);
        } else if (hasCallFixtures) {
            synchronized (this) {
                run(Level.CALL, setup, view);
            }
        }
    }

    private void run(Level level, boolean setup, View view) throws ReflectiveOperationException {
        for (int i = 0; i < fixtures.size(); i++) {
            Job.Hook hook = view.slot().hooks().get(i);
            if (hook.level() == level && hook.setup() == setup) {
                Fixture fixture = fixtures.get(i);
                for (int argument = 0; argument < hook.arguments().length; argument++) {
                    fixture.arguments()[argument] =
                            view.all().get(hook.arguments()[argument]).value();
                }
                view.activity().begin(fixture.label());
                fixture.method().invoke(value(), fixture.arguments());
            }
        }
    }
}
