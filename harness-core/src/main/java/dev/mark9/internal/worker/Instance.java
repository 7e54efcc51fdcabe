package dev.mark9.internal.worker;

import dev.mark9.Blackhole;
import dev.mark9.Level;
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
final class Instance {
    /** Two cache lines, since processors fetch them in pairs. */
    private static final int SPACER_LONGS = 16;

    final Job.Slot slot;
    final boolean hasCallFixtures;

    /** The object between two spacers. They are all the padding that a class gets if it cannot be extended. */
    private final @Nullable Object[] spaced = new Object[3];

    private final List<Fixture> fixtures = new ArrayList<>();
    private int inFork;
    private int inRound;

    private record Fixture(
            Job.Hook hook,
            String label,
            Method method,
            Instance[] sources,
            @Nullable Object[] arguments) {}

    Instance(Job.Slot slot) {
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
    synchronized void enterFork(Stage stage, Seat seat, Blackhole sink, List<Instance> earlier, Activity activity)
            throws ReflectiveOperationException, IOException {
        if (inFork == 0) {
            activity.begin("making ".concat(slot.type()));
            spaced[0] = new long[SPACER_LONGS];
            spaced[1] = stage.make(slot, seat, sink);
            spaced[2] = new long[SPACER_LONGS];
            prepare(stage.loader, earlier);
            run(Level.FORK, true, activity);
        }
        inFork++;
    }

    private void prepare(ClassLoader loader, List<Instance> earlier) throws ReflectiveOperationException {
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
            Instance[] sources = new Instance[types.length];
            for (int i = 0; i < sources.length; i++) {
                sources[i] = earlier.get(hook.arguments()[i]);
            }
            String label = (hook.setup() ? "set-up " : "teardown ").concat(hook.method());
            fixtures.add(new Fixture(hook, label, method, sources, new Object[types.length]));
        }
    }

    synchronized void enterRound(Activity activity) throws ReflectiveOperationException {
        if (inRound++ == 0) {
            run(Level.ROUND, true, activity);
        }
    }

    synchronized void leave(Level level, Activity activity) throws ReflectiveOperationException {
        if ((level == Level.ROUND ? --inRound : --inFork) == 0) {
            run(level, false, activity);
        }
    }

    /** Every thread runs a shared state's call-level fixtures, but one at a time. */
    void aroundCall(boolean setup, Activity activity) throws ReflectiveOperationException {
        if (hasCallFixtures && slot.sharing() == Job.Sharing.THREAD) {
            run(Level.CALL, setup, activity);
        } else if (hasCallFixtures) {
            synchronized (this) {
                run(Level.CALL, setup, activity);
            }
        }
    }

    private void run(Level level, boolean setup, Activity activity) throws ReflectiveOperationException {
        for (int i = 0; i < fixtures.size(); i++) {
            Fixture fixture = fixtures.get(i);
            if (fixture.hook().level() == level && fixture.hook().setup() == setup) {
                for (int argument = 0; argument < fixture.sources().length; argument++) {
                    fixture.arguments()[argument] = fixture.sources()[argument].value();
                }
                activity.begin(fixture.label());
                fixture.method().invoke(value(), fixture.arguments());
            }
        }
    }
}
