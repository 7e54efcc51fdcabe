package dev.mark9.internal.fork.counter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a method report all that is not a count of its bytecodes: arrays, bulk copies, locks, exceptions and native calls. */
final class Hooks {
    static final String TALLY = Instrumenter.PREFIX + "Tally";

    private static final String OBSERVED = Instrumenter.PREFIX + "Observed";
    static final String HASHES = Instrumenter.PREFIX + "Hashes";
    private static final String OBJECT = "(Ljava/lang/Object;)V";
    private static final String THROWABLE = "(Ljava/lang/Throwable;)V";
    private static final List<String> ATOMIC = List.of("compareAnd", "weakCompareAnd", "getAnd");
    private static final List<String> CHANCE =
            List.of("java/lang/System.nanoTime", "java/lang/System.currentTimeMillis");
    /** Native methods that are called from other classes than their own. */
    private static final List<String> WAITS = List.of(
            "jdk/internal/misc/Unsafe.park",
            "sun/misc/Unsafe.park",
            "java/lang/Thread.sleep",
            "java/lang/Thread.yield",
            "java/lang/Object.wait");

    private final MethodNode method;
    private final boolean user;
    private final Set<String> natives;

    /**
     * Prepares a method's hooks.
     *
     * @param natives its class's {@link #natives}
     */
    Hooks(MethodNode method, boolean user, Set<String> natives) {
        this.method = method;
        this.user = user;
        this.natives = natives;
    }

    static Set<String> natives(ClassNode type) {
        Set<String> natives = new HashSet<>();
        for (MethodNode method : type.methods) {
            if (Role.isNativeWork(type, method)) {
                natives.add(type.name.concat(".").concat(method.name).concat(method.desc));
            }
        }
        return natives;
    }

    static MethodInsnNode tally(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, TALLY, name, descriptor, false);
    }

    static InsnList code(AbstractInsnNode... instructions) {
        InsnList code = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            code.add(instruction);
        }
        return code;
    }

    static InsnList leaveOut(String what) {
        return code(new LdcInsnNode(what), tally("leaveOut", "(Ljava/lang/String;)V"));
    }

    /** Shows the observer a loop's objects. */
    static InsnList entering() {
        return code(
                new VarInsnNode(Opcodes.ALOAD, 1),
                new MethodInsnNode(Opcodes.INVOKESTATIC, OBSERVED, "entering", "([Ljava/lang/Object;)V", false));
    }

    /** Shows it a blackhole's one argument. */
    static InsnList consumed(Type value) {
        InsnList code = code(new VarInsnNode(value.getOpcode(Opcodes.ILOAD), 1));
        String descriptor = value.getSort() >= Type.ARRAY ? "Ljava/lang/Object;" : value.getDescriptor();
        if ("BSI".contains(descriptor)) {
            code.add(new InsnNode(Opcodes.I2L));
            descriptor = "J";
        }
        code.add(new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                OBSERVED,
                "consumed",
                "(".concat(descriptor).concat(")V"),
                false));
        return code;
    }

    private static InsnList onTop(String hook, String descriptor) {
        return code(new InsnNode(Opcodes.DUP), tally(hook, descriptor));
    }

    /** Stack map frames know an unfinished object by the place of its {@code new}, so nothing may come between that and its label. */
    void addAtStart(AbstractInsnNode first, InsnList added) {
        if (first.getOpcode() == Opcodes.NEW) {
            method.instructions.insert(first, added);
        } else {
            method.instructions.insertBefore(first, added);
        }
    }

    void addTo(AbstractInsnNode instruction) {
        InsnList code = method.instructions;
        switch (instruction.getOpcode()) {
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> code.insert(instruction, onTop("made", OBJECT));
            case Opcodes.MULTIANEWARRAY ->
                code.insert(
                        instruction,
                        code(
                                new InsnNode(Opcodes.DUP),
                                new LdcInsnNode(((MultiANewArrayInsnNode) instruction).dims),
                                tally("madeArrays", "(Ljava/lang/Object;I)V")));
            case Opcodes.MONITORENTER -> code.insertBefore(instruction, tally("lock", "()V"));
            case Opcodes.ATHROW -> code.insertBefore(instruction, onTop("thrown", THROWABLE));
            default -> {
                if (instruction instanceof MethodInsnNode call) {
                    code.insertBefore(call, before(call));
                    code.insert(call, after(call));
                }
            }
        }
    }

    private InsnList before(MethodInsnNode call) {
        String name = call.owner.concat(".").concat(call.name);
        boolean unsafe = call.owner.endsWith("/misc/Unsafe");
        if (name.equals("java/lang/System.identityHashCode")) {
            call.owner = HASHES;
            return code();
        } else if (call.name.equals("hashCode")
                && call.desc.equals("()I")
                && call.getOpcode() != Opcodes.INVOKESTATIC) {
            return code(
                    new InsnNode(Opcodes.DUP),
                    new MethodInsnNode(Opcodes.INVOKESTATIC, HASHES, "beforeHashCode", OBJECT, false));
        } else if (name.equals("java/lang/System.arraycopy")) {
            return code(new InsnNode(Opcodes.DUP), new InsnNode(Opcodes.I2L), tally("bulk", "(J)V"));
        } else if (unsafe && call.name.equals("copyMemory")) {
            return code(new InsnNode(Opcodes.DUP2), tally("bulk", "(J)V"));
        } else if (unsafe && call.name.equals("setMemory")) {
            // The length lies under the byte that is written.
            return code(
                    new InsnNode(Opcodes.DUP_X2),
                    new InsnNode(Opcodes.POP),
                    new InsnNode(Opcodes.DUP2_X1),
                    tally("bulk", "(J)V"));
        } else if ((unsafe || call.owner.equals("java/lang/invoke/VarHandle"))
                && Role.startsWithAny(call.name, ATOMIC)) {
            return code(tally("lock", "()V"));
        } else if (Role.startsWithAny(name, WAITS)
                || (!natives.isEmpty() && natives.contains(name.concat(call.desc)))) {
            return leaveOut("native ".concat(name));
        }
        boolean chance = user
                ? CHANCE.contains(name) || (call.owner.startsWith("java/time/") && call.name.equals("now"))
                : name.equals("java/util/Random.seedUniquifier");
        return chance ? code(tally("chance", "()V")) : code();
    }

    private static InsnList after(MethodInsnNode call) {
        if (call.name.equals("clone") && call.owner.startsWith("[")) {
            return onTop("cloned", OBJECT);
        }
        return switch (call.owner.concat(".").concat(call.name)) {
            case "java/lang/Object.clone",
                    "java/lang/reflect/Array.newArray",
                    "java/lang/reflect/Array.multiNewArray",
                    "jdk/internal/misc/Unsafe.allocateUninitializedArray" -> onTop("made", OBJECT);
            default -> code();
        };
    }

    /** Has each handler report its exception. */
    void addToHandlers(List<AbstractInsnNode> selfCovering) {
        for (TryCatchBlockNode block : handlers(method, selfCovering)) {
            method.instructions.insertBefore(
                    firstAfter(block.handler), onTop(block.type == null ? "thrown" : "caught", THROWABLE));
        }
    }

    /** One block for each handler that can take a hook at its start. */
    static List<TryCatchBlockNode> handlers(MethodNode method, List<AbstractInsnNode> selfCovering) {
        List<LabelNode> done = new ArrayList<>();
        List<TryCatchBlockNode> blocks = new ArrayList<>();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            AbstractInsnNode first = firstAfter(block.handler);
            if (!done.contains(block.handler) && !selfCovering.contains(first) && first.getOpcode() != Opcodes.NEW) {
                done.add(block.handler);
                blocks.add(block);
            }
        }
        return blocks;
    }

    /**
     * The first instructions of the handlers that cover themselves, as those that release a monitor do. A call in one would
     * keep the method from being compiled.
     */
    static List<AbstractInsnNode> selfCovering(MethodNode method) {
        List<AbstractInsnNode> found = new ArrayList<>();
        InsnList code = method.instructions;
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            int handler = code.indexOf(block.handler);
            if (code.indexOf(block.start) <= handler && handler < code.indexOf(block.end)) {
                found.add(firstAfter(block.handler));
            }
        }
        return found;
    }

    static AbstractInsnNode firstAfter(AbstractInsnNode label) {
        AbstractInsnNode first = label;
        while (first.getOpcode() < 0) {
            first = first.getNext();
        }
        return first;
    }
}
