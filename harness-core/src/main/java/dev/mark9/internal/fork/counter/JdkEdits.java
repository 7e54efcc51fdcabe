package dev.mark9.internal.fork.counter;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What a few of the JDK's classes need beyond counters. */
public final class JdkEdits {
    /** The field of a thread that holds its {@link Tally}. */
    public static final String THREAD_FIELD = "mark9Tally";

    public static final String THREAD_FIELD_TYPE = "L" + Hooks.TALLY + ";";

    private JdkEdits() {}

    static void apply(ClassNode type) {
        switch (type.name) {
            case "java/lang/Thread" ->
                type.fields.add(new FieldNode(Opcodes.ACC_SYNTHETIC, THREAD_FIELD, THREAD_FIELD_TYPE, null, null));
            // Every object passes here, also one that a lambda or reflection makes.
            case "java/lang/Object" ->
                passThis(method(type, "<init>", "()V"), Hooks.TALLY, "made", "V", Opcodes.RETURN);
            case "java/lang/Enum", "java/lang/Class" ->
                passThis(method(type, "hashCode", "()I"), Hooks.HASHES, "hashOfName", "I", Opcodes.IRETURN);
            case "java/lang/Runtime" ->
                method(type, "exit", "(I)V")
                        .instructions
                        .insert(Hooks.code(new VarInsnNode(Opcodes.ILOAD, 1), Hooks.tally("exiting", "(I)V")));
            case "java/util/ImmutableCollections" -> fixOrder(type);
            case "java/util/concurrent/ThreadLocalRandom" ->
                noteChance(method(type, "current", "()Ljava/util/concurrent/ThreadLocalRandom;"));
            case "java/util/SplittableRandom", "java/security/SecureRandom" ->
                noteChance(method(type, "<init>", "()V"));
            case "jdk/internal/module/ModulePatcher" -> hidePatch(method(type, "<init>", "(Ljava/util/Map;)V"));
            case "jdk/internal/util/ArraysSupport" -> fetchLate(type);
            default -> {}
        }
    }

    /** One that the class lacks is added. */
    private static MethodNode method(ClassNode type, String name, String descriptor) {
        for (MethodNode method : type.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return method;
            }
        }
        MethodNode added = new MethodNode(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
        added.maxLocals = 1;
        added.maxStack = 1;
        type.methods.add(added);
        return added;
    }

    private static void passThis(MethodNode method, String owner, String hook, String result, int returning) {
        method.localVariables = null;
        method.instructions = Hooks.code(
                new VarInsnNode(Opcodes.ALOAD, 0),
                new MethodInsnNode(Opcodes.INVOKESTATIC, owner, hook, "(Ljava/lang/Object;)".concat(result), false),
                new InsnNode(returning));
    }

    private static void noteChance(MethodNode method) {
        method.instructions.insert(Hooks.tally("chance", "()V"));
    }

    /** The JVM loads the patched classes by itself. The module system would only search them all for new packages, and there are none. */
    private static void hidePatch(MethodNode constructor) {
        constructor.instructions.insert(Hooks.code(
                new VarInsnNode(Opcodes.ALOAD, 1),
                new LdcInsnNode("java.base"),
                new MethodInsnNode(
                        Opcodes.INVOKEINTERFACE,
                        "java/util/Map",
                        "remove",
                        "(Ljava/lang/Object;)Ljava/lang/Object;",
                        true),
                new InsnNode(Opcodes.POP)));
    }

    /**
     * A counting JVM hashes a string before {@code System} has published its {@code JavaLangAccess}. The class that does the
     * hashing would then keep a null for it, so it asks each time instead.
     */
    private static void fetchLate(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction.getOpcode() == Opcodes.GETSTATIC
                        && instruction instanceof FieldInsnNode field
                        && field.desc.equals("Ljdk/internal/access/JavaLangAccess;")) {
                    method.instructions.set(
                            field,
                            new MethodInsnNode(
                                    Opcodes.INVOKESTATIC,
                                    "jdk/internal/access/SharedSecrets",
                                    "getJavaLangAccess",
                                    "()".concat(field.desc),
                                    false));
                }
            }
        }
    }

    /** {@code Set.of} and {@code Map.of} draw their order from the clock when the JVM starts. Which method does that depends on the JDK. */
    private static void fixOrder(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call && call.name.equals("nanoTime")) {
                    method.instructions.set(call, new LdcInsnNode(1L));
                }
            }
        }
    }
}
