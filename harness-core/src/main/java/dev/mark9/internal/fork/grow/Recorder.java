package dev.mark9.internal.fork.grow;

import dev.mark9.internal.fork.counter.Origins;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the tests' code calls around each of its calls that may be the project's. */
public final class Recorder {
    static final int NOT_RECORDED = -1;

    private static @Nullable Origins origins;
    private static volatile @Nullable Script script;
    private static final Map<String, Optional<Executable>> targets = new HashMap<>();

    private Recorder() {}

    static void start(Origins classes) {
        origins = classes;
    }

    public static boolean isProject(String className) {
        return Objects.requireNonNull(origins).isProject(className.replace('.', '/'));
    }

    /** Gives what has been recorded, and goes on with a new script or with none. */
    public static synchronized Optional<Script> take(boolean goOn) {
        Script taken = script;
        script = goOn ? new Script() : null;
        return Optional.ofNullable(taken);
    }

    /**
     * A call is about to be made. Its receiver and its arguments may be replaced by equal ones.
     *
     * @param method its owner, its name and its descriptor, parted by semicolons
     * @return its place in the script
     */
    public static int calling(@Nullable Object[] objects, String method, Class<?> caller) {
        return script == null ? NOT_RECORDED : record(objects, method, caller);
    }

    private static synchronized int record(@Nullable Object[] objects, String method, Class<?> caller) {
        Script own = script;
        String[] parts = method.split(";", 3);
        // A method of the JDK's counts if the project has made its receiver, as it may an iterator or a list.
        boolean wanted =
                isProject(parts[0]) || (own != null && own.hasMade(objects[0]) && !(objects[0] instanceof String));
        if (own == null || !wanted || own.isFull() || isNested()) {
            return NOT_RECORDED;
        }
        Executable target = targets.computeIfAbsent(method, absent -> find(parts, caller.getClassLoader()))
                .orElse(null);
        if (target == null) {
            return NOT_RECORDED;
        }
        try {
            int first = objects.length - target.getParameterCount();
            for (int i = first; i < objects.length; i++) {
                objects[i] = Forms.rereadable(objects[i], target.getParameterTypes()[i - first]);
            }
            return own.add(target, objects);
        } catch (IOException | RuntimeException e) {
            return NOT_RECORDED; // an argument cannot be read
        }
    }

    public static void returned(@Nullable Object result, int call) {
        if (call != NOT_RECORDED) {
            note(result, call);
        }
    }

    private static synchronized void note(@Nullable Object result, int call) {
        if (script != null && call < script.calls.size()) {
            script.returned(call, result);
        }
    }

    /** What a callback does is made again by the call that leads to it. What an initialiser makes is there for all tests. */
    private static boolean isNested() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(
                        frame -> frame.getMethodName().equals("<clinit>") || isProject(frame.getClassName())));
    }

    private static Optional<Executable> find(String[] parts, ClassLoader loader) {
        try {
            Class<?> owner = Class.forName(parts[0].replace('/', '.'), false, loader);
            Class<?>[] parameters =
                    MethodType.fromMethodDescriptorString(parts[2], loader).parameterArray();
            Stream<Executable> found = parts[1].equals("<init>")
                    ? Stream.of(owner.getDeclaredConstructors())
                    : Stream.concat(
                                    Stream.of(owner.getMethods()),
                                    Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                                            .flatMap(type -> Stream.of(type.getDeclaredMethods())))
                            .filter(each -> each.getName().equals(parts[1]))
                            .sorted(Comparator.comparing(Method::isBridge))
                            .map(each -> each);
            return found.filter(each -> Arrays.equals(each.getParameterTypes(), parameters) && each.trySetAccessible())
                    .findFirst();
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            return Optional.empty();
        }
    }
}
