package dev.mark9.internal.fork.clock;

import dev.mark9.internal.fork.counter.Enclosure;
import dev.mark9.internal.fork.counter.Origins;
import dev.mark9.internal.fork.counter.Role;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Sends the test frameworks' reflection through {@link Reflected}, and once it knows where a test enters the project's code, has the
 * {@link Stopwatch} run from there. Its argument is the file of the {@link Origins}. It runs while classes are being loaded, so it uses no lambda.
 */
public final class ClockAgent implements ClassFileTransformer {
    private static final String STOPWATCH = Type.getInternalName(Stopwatch.class);
    private static final List<String> REFLECTING = List.of("org/junit/", "junit/", "org/testng/");
    private static final Set<String> REFLECTION = Set.of(
            "java/lang/reflect/Method.invoke",
            "java/lang/reflect/Constructor.newInstance",
            "java/lang/reflect/Field.set");

    /** The methods through which the mocking libraries take a call. */
    private static final Set<String> MOCKING = Set.of("handle", "invoke", "intercept", "doIntercept");

    private static @Nullable ClockAgent installed;

    private final Origins origins;

    /** The names of the methods that start the clock, by their classes' internal names. */
    private volatile Map<String, Set<String>> entries = Map.of();

    ClockAgent(Origins origins) {
        this.origins = origins;
    }

    public static void premain(String origins, Instrumentation instrumentation) throws IOException {
        installed = new ClockAgent(new Origins(origins));
        instrumentation.addTransformer(installed);
    }

    static boolean isTest(Class<?> type) {
        return installed != null && installed.origins.isTest(Type.getInternalName(type));
    }

    /** Has the clock run in these methods, each given as {@code pkg.Class.name}. None of their classes may have been loaded. */
    public static void time(List<String> methods) {
        Objects.requireNonNull(installed).enterAt(methods);
    }

    void enterAt(List<String> methods) {
        Map<String, Set<String>> byClass = new HashMap<>();
        for (String method : methods) {
            String type = method.substring(0, method.lastIndexOf('.')).replace('.', '/');
            Set<String> names = new HashSet<>(byClass.getOrDefault(type, Set.of()));
            names.add(method.substring(method.lastIndexOf('.') + 1));
            byClass.put(type, names);
        }
        entries = byClass;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> earlier,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null) {
            return null;
        }
        boolean reflects = Role.startsWithAny(name, REFLECTING)
                && new String(bytes, StandardCharsets.ISO_8859_1).contains("java/lang/reflect/");
        boolean timed = !entries.isEmpty();
        boolean standsIn = timed && origins.standsIn(name, bytes);
        boolean test = timed && origins.isTest(name);
        boolean mocks = timed && origins.isFramework(name) && name.contains("mock");
        if (!reflects && !standsIn && !test && !mocks && !entries.containsKey(name)) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            if (reflects) {
                redirectReflection(method);
            }
            boolean entry = entries.getOrDefault(name, Set.of()).contains(method.name);
            if (method.instructions.size() == 0 || (method.name.equals("<clinit>") && !entry)) {
                continue;
            }
            if (standsIn || entry) {
                keepResult(method);
                enclose(method, "enter", "leave");
            } else if ((test && usesFramework(method)) || (mocks && MOCKING.contains(method.name))) {
                enclose(method, "pause", "resume");
            }
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void redirectReflection(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call
                    && REFLECTION.contains(call.owner.concat(".").concat(call.name))) {
                call.desc = "(L".concat(call.owner).concat(";").concat(call.desc.substring(1));
                call.owner = Type.getInternalName(Reflected.class);
                call.setOpcode(Opcodes.INVOKESTATIC);
            }
        }
    }

    /** A callback that does not is left on the clock, since stopping that would cost more than most comparators or getters do. */
    private boolean usesFramework(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call
                    && origins.isFramework(call.owner)
                    && !origins.isTest(call.owner)) {
                return true;
            }
        }
        return false;
    }

    private static void keepResult(MethodNode method) {
        for (AbstractInsnNode exit : Enclosure.returns(method)) {
            if (exit.getOpcode() <= Opcodes.DRETURN) {
                String result = String.valueOf("IJFD".charAt(exit.getOpcode() - Opcodes.IRETURN));
                method.instructions.insertBefore(exit, new VarInsnNode(Opcodes.ILOAD, method.maxLocals));
                method.instructions.insertBefore(
                        exit, stopwatch("keep", "(".concat(result).concat("Z)").concat(result)));
            }
        }
    }

    private static void enclose(MethodNode method, String begin, String end) {
        Enclosure.add(method, method.maxLocals, stopwatch(begin, "()Z"), stopwatch(end, "(Z)V"));
        method.maxLocals++;
        method.maxStack += 2;
    }

    private static MethodInsnNode stopwatch(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, STOPWATCH, name, descriptor, false);
    }
}
