package dev.mark9.internal.fork.worker.state;

import dev.mark9.Blackhole;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a case's objects and loops from the user's classes, for any number of threads. */
public final class StateFactory {
    public final Job job;
    public final ClassLoader loader;

    private final List<Object> given;
    private final Class<?>[] loops;
    private final Map<String, Class<?>> padded = new HashMap<>();
    private final Map<String, StateInstance> shared = new HashMap<>();
    private final @Nullable JmhObjects jmh;
    private Object @Nullable [] received;

    public StateFactory(Job job, ClassLoader loader, List<Object> given, Activity activity)
            throws ReflectiveOperationException {
        this.job = job;
        this.loader = loader;
        this.given = given;
        jmh = job.jmh().isEmpty() ? null : new JmhObjects(job, loader);
        // Classes are defined before any user code runs, which might install a security manager that forbids it.
        loops = new Class<?>[job.roles().size()];
        for (int i = 0; i < loops.length; i++) {
            Job.Role role = job.roles().get(i);
            activity.begin("loading ".concat(role.host()));
            // A hidden class can be unloaded, so a process may measure any number of lambdas.
            loops[i] = role.host().equals(Loop.class.getName())
                    ? MethodHandles.lookup()
                            .defineHiddenClass(role.loop(), true)
                            .lookupClass()
                    : defineBeside(Class.forName(role.host(), false, loader), role.loop());
        }
        for (Job.Padding padding : job.paddings()) {
            Class<?> type = Class.forName(padding.type(), false, loader);
            if (!Modifier.isFinal(type.getModifiers())
                    && !type.isSealed()
                    && !Modifier.isPrivate(type.getDeclaredConstructor().getModifiers())) {
                padded.put(padding.type(), defineBeside(type, padding.subclass()));
            }
        }
    }

    /** In the host's package and loader, which gives it access to package-private classes and methods. */
    private static Class<?> defineBeside(Class<?> host, byte[] classFile) throws IllegalAccessException {
        return MethodHandles.privateLookupIn(host, MethodHandles.lookup()).defineClass(classFile);
    }

    Loop loop(ThreadSlot threadSlot) throws ReflectiveOperationException {
        return (Loop) construct(loops[threadSlot.role()]);
    }

    /** The slot's instance for a thread. Its object is made by the first thread that enters it. */
    synchronized StateInstance instance(Job.Slot slot, ThreadSlot threadSlot) {
        if (slot.sharing() == Job.Sharing.THREAD) {
            return new StateInstance(slot);
        }
        String key = Integer.toString(slot.sharing() == Job.Sharing.GROUP ? threadSlot.group() : 0)
                .concat(slot.type());
        shared.putIfAbsent(key, new StateInstance(slot));
        return Objects.requireNonNull(shared.get(key));
    }

    @Nullable
    Object make(Job.Slot slot, ThreadSlot threadSlot, Blackhole sink) throws ReflectiveOperationException, IOException {
        return switch (slot.kind()) {
            case STATE -> construct(padded.getOrDefault(slot.type(), Class.forName(slot.type(), true, loader)));
            case GIVEN -> given.get(Integer.parseInt(slot.type()));
            case SERIALIZED -> receive(slot.type());
            case JMH -> jmh().make(slot.type(), threadSlot);
            case BLACKHOLE -> sink;
            case CONTINUATION -> BlockingContinuation.continuation(loader);
            case STATIC -> null;
        };
    }

    JmhObjects jmh() {
        return Objects.requireNonNull(jmh);
    }

    public boolean isWatched() {
        return jmh != null && jmh.hasControl();
    }

    /** Tells benchmarks that watch JMH's Control where the measurement stands. */
    public void signal(boolean started, boolean stopped) throws ReflectiveOperationException {
        if (jmh != null) {
            jmh.signal(started, stopped);
        }
    }

    private synchronized Object receive(String place) throws IOException, ClassNotFoundException {
        int space = place.indexOf(' ');
        if (received == null) {
            // The parent wrote this file into a folder that only its user can open.
            try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(place.substring(space + 1)))) {
                received = (Object[]) in.readObject();
            }
        }
        return received[Integer.parseInt(place.substring(0, space))];
    }

    /** A counting fork knows this method by its name, and counts what it runs as start-up. */
    private static Object construct(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
