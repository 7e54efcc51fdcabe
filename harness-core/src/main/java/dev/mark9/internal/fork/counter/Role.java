package dev.mark9.internal.fork.counter;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What a method is to the count. */
public enum Role {
    /** Its bytecodes do not count, but those of what it calls do. */
    PLUMBING,
    /** Nothing counts until it returns. */
    MUTED,
    /** Likewise, and its argument is part of the benchmark's answer. */
    SINK,
    /** Counting goes on only while it runs. */
    LOOP,
    /** It counts towards the line that called it. */
    JDK,
    /** It counts by its own lines. */
    USER,
    /** A test's own code, or its framework's. What it executes and asks of the JDK is outside the user's methods, whoever called it. */
    TEST,
    /** A static initialiser of the user's. It counts by its own lines, apart from the call that happened to set it off. */
    INITIALISER,
    /** The harness makes a state or sets it up. The user's code that this calls counts as an initialiser does. */
    SET_UP;

    private static final String HARNESS = "dev/mark9/";

    /** The harness's classes that set a case up, each with its method that does. */
    static final Map<String, String> SETTING_UP = Map.of(
            "dev/mark9/internal/fork/worker/state/StateFactory", "construct",
            "dev/mark9/internal/fork/worker/state/StateInstance", "setUpOnce");

    private static final List<String> JMH = List.of(
            "org/openjdk/jmh/infra/",
            "org/openjdk/jmh/util/",
            "org/openjdk/jmh/runner/",
            "org/openjdk/jmh/annotations/");
    /** What these ask of the JDK is the harness's work. */
    private static final List<String> SINKS = List.of(
            "org/openjdk/jmh/infra/Blackhole", "dev/mark9/Blackhole", "dev/mark9/internal/fork/agent/AccessLog");
    /** What these do depends on the collector or on the JIT, or is counted where it is called. */
    private static final List<String> PLUMBING_CLASSES = List.of(
            "java/lang/invoke/",
            "java/lang/ref/",
            "jdk/internal/misc/Unsafe",
            "sun/misc/Unsafe",
            "jdk/internal/vm/",
            "java/lang/VirtualThread",
            "sun/instrument/");
    /** These link a call the first time that it is made, or generate faster code for it after some. */
    private static final List<String> LINKING = List.of(
            "java/lang/ClassLoader.findNative",
            "java/lang/ClassLoader.addClass",
            "java/lang/ClassLoader.checkPackageAccess",
            "java/lang/ClassLoader.defineClass",
            "java/lang/invoke/MethodHandleNatives.link",
            "java/lang/invoke/MethodHandleNatives.findMethodHandleType",
            "java/lang/invoke/LambdaForm.prepare",
            "java/lang/invoke/LambdaForm.compileToBytecode",
            "java/lang/invoke/MethodHandle.maybeCustomize",
            "java/lang/invoke/MethodHandle.customize",
            "java/lang/invoke/MethodHandle.updateForm",
            "jdk/internal/reflect/MethodAccessorGenerator.generate",
            "jdk/internal/reflect/MethodHandleAccessorFactory.new");
    /** The interpreter or the first compiler may replace an intrinsic of these with an instruction or two, so its body never counts. */
    private static final Set<String> INSTRUCTIONS = Set.of(
            "java/lang/Math",
            "java/lang/StrictMath",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Short",
            "java/lang/Character",
            "java/lang/Float",
            "java/lang/Double",
            "java/lang/Class",
            "java/lang/Thread",
            "java/nio/Buffer",
            "jdk/internal/util/Preconditions");

    /** The last argument is the role of its class's ordinary methods. */
    static Role of(ClassNode type, MethodNode method, Role usual) {
        String name = method.name;
        boolean burns = name.equalsIgnoreCase("consumeCpu") && type.name.endsWith("/Blackhole");
        if (name.equals("<clinit>")) {
            return usual == USER && !isOfAHarness(type.name) ? INITIALISER : MUTED;
        } else if (name.equals("loadClass") && method.desc.endsWith(")Ljava/lang/Class;")) {
            return MUTED;
        } else if (name.equals(SETTING_UP.get(type.name))) {
            return SET_UP;
        } else if ("dev/mark9/internal/fork/worker/state/Loop".equals(type.superName)) {
            return name.equals("run") ? LOOP : PLUMBING;
        } else if (burns) {
            return JDK;
        } else if (startsWithAny(type.name, SINKS)) {
            return name.equals("<init>")
                    ? PLUMBING
                    : name.equals("consume") && (method.access & Opcodes.ACC_STATIC) == 0 ? SINK : MUTED;
        } else if (isHarness(type.name) || isEmptyFinalizer(method)) {
            return PLUMBING;
        } else if (usual != JDK) {
            return usual;
        } else if (startsWithAny(type.name.concat(".").concat(name), LINKING) || isInstruction(type, method)) {
            return MUTED;
        }
        return startsWithAny(type.name, PLUMBING_CLASSES) ? PLUMBING : JDK;
    }

    static boolean isHarness(String type) {
        return type.startsWith(HARNESS)
                && (type.startsWith("internal/", HARNESS.length()) || type.lastIndexOf('/') < HARNESS.length());
    }

    /** Whether a class is Mark9's or JMH's, or one that Mark9 has generated. */
    static boolean isOfAHarness(String type) {
        return isHarness(type) || startsWithAny(type, JMH) || type.contains("$Mark9");
    }

    /** With any code in it, the JVM would have to finalize every instance. */
    private static boolean isEmptyFinalizer(MethodNode method) {
        return method.name.equals("finalize") && method.maxStack == 0;
    }

    private static boolean isInstruction(ClassNode type, MethodNode method) {
        String name = method.name;
        return isIntrinsic(method)
                && (INSTRUCTIONS.contains(type.name)
                        ? !name.equals("valueOf") && !name.equals("toString")
                        : type.name.equals("java/lang/StringUTF16")
                                && (name.equals("getChar") || name.equals("putChar")));
    }

    /** Whether a call of it is worth naming as native work. The JVM turns the others into an instruction or two. */
    static boolean isNativeWork(ClassNode type, MethodNode method) {
        return (method.access & Opcodes.ACC_NATIVE) != 0
                && !(type.name.startsWith("java/lang/")
                        && (isIntrinsic(method) || type.name.equals("java/lang/Class")));
    }

    private static boolean isIntrinsic(MethodNode method) {
        for (int i = 0; method.visibleAnnotations != null && i < method.visibleAnnotations.size(); i++) {
            if (method.visibleAnnotations.get(i).desc.endsWith("/IntrinsicCandidate;")) {
                return true;
            }
        }
        return false;
    }

    public static boolean startsWithAny(String text, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
