package dev.mark9.internal.fork.counter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Puts a pair of calls around a method's code. The first gives a value, which the second takes however the method ends. */
public final class Enclosure {
    private Enclosure() {}

    /** Adds the calls, and keeps the value in a local variable that the method does not use. */
    public static void add(MethodNode method, int local, MethodInsnNode begin, MethodInsnNode end) {
        InsnList code = method.instructions;
        Type value = Type.getReturnType(begin.desc);
        for (AbstractInsnNode exit : returns(method)) {
            code.insertBefore(exit, new VarInsnNode(value.getOpcode(Opcodes.ILOAD), local));
            code.insertBefore(exit, end.clone(Map.of()));
        }
        AbstractInsnNode stored = new VarInsnNode(value.getOpcode(Opcodes.ISTORE), local);
        code.insert(stored);
        code.insert(begin);
        AbstractInsnNode unguarded = method.name.equals("<init>") ? initialisation(method) : stored;
        if (unguarded != null) {
            LabelNode start = new LabelNode();
            LabelNode handler = new LabelNode();
            code.insert(unguarded, start);
            code.add(handler);
            code.add(new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
            code.add(new VarInsnNode(value.getOpcode(Opcodes.ILOAD), local));
            code.add(end);
            code.add(new InsnNode(Opcodes.ATHROW));
            method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
        }
        declare(method, local, value.getSort() == Type.OBJECT ? value.getInternalName() : Opcodes.INTEGER);
    }

    /** A constructor's call of its superclass's or of another of its own, which no handler may cover; null if it has several. */
    private static @Nullable AbstractInsnNode initialisation(MethodNode constructor) {
        AbstractInsnNode found = null;
        int unfinished = 0;
        for (AbstractInsnNode instruction : constructor.instructions) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                unfinished++;
            } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
                if (unfinished > 0) {
                    unfinished--;
                } else if (found == null) {
                    found = call;
                } else {
                    return null;
                }
            }
        }
        return found;
    }

    public static List<AbstractInsnNode> returns(MethodNode method) {
        List<AbstractInsnNode> returns = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
                returns.add(instruction);
            }
        }
        return returns;
    }

    /** Tells the verifier the types of added local variables, from the first one's place on. */
    static void declare(MethodNode method, int local, Object... types) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                int slots = 0;
                for (Object known : frame.local) {
                    slots += known.equals(Opcodes.LONG) || known.equals(Opcodes.DOUBLE) ? 2 : 1;
                }
                frame.local.addAll(Collections.nCopies(local - slots, Opcodes.TOP));
                Collections.addAll(frame.local, types);
            }
        }
    }
}
