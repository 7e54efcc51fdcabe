package dev.mark9.internal.fork.counter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** A method's code, cut into runs of instructions that are executed whole unless one of them throws. */
public final class Segments {
    /** A class file holds no longer text, at three bytes for a character. */
    private static final int MAX_DESCRIPTION = 21_000;

    /** The fields of a description that come before its segments. */
    public static final int HEAD_FIELDS = 3;

    final List<Segment> all = new ArrayList<>();
    /** A hash of each line's instructions, by which it is known again when an edit has moved it. */
    private final Map<Integer, Integer> hashes = new HashMap<>();

    static final class Segment {
        final AbstractInsnNode first;
        final int line;
        int bytecodes;
        /** The method that it ends by calling, if any. */
        String callee = "";

        Segment(AbstractInsnNode first, int line) {
            this.first = first;
            this.line = line;
        }
    }

    /**
     * Cuts a method up.
     *
     * @param fine whether a new line and a call end a segment too, and not only a branch
     */
    Segments(MethodNode method, boolean fine) {
        List<LabelNode> labels = targets(method);
        BitSet targets = new BitSet();
        for (LabelNode label : labels) {
            targets.set(method.instructions.indexOf(label));
        }
        Segment open = null;
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof LineNumberNode number) {
                open = fine && number.line != line ? null : open;
                line = number.line;
            } else if (instruction instanceof LabelNode && targets.get(method.instructions.indexOf(instruction))) {
                open = null;
            } else if (opcode >= 0) {
                if (open == null) {
                    open = new Segment(instruction, line);
                    all.add(open);
                }
                open.bytecodes++;
                if (fine) {
                    hashes.put(line, 31 * hashes.getOrDefault(line, 0) + hash(instruction));
                }
                if (fine && instruction instanceof MethodInsnNode call) {
                    open.callee = (call.owner.startsWith("[") ? "array" : call.owner)
                            .concat(".")
                            .concat(call.name);
                    open = null;
                } else if (instruction instanceof JumpInsnNode
                        || opcode == Opcodes.ATHROW
                        || (opcode >= Opcodes.RET && opcode <= Opcodes.RETURN)) {
                    open = null;
                }
            }
        }
    }

    private static List<LabelNode> targets(MethodNode method) {
        List<LabelNode> targets = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof JumpInsnNode jump) {
                targets.add(jump.label);
            } else if (instruction instanceof TableSwitchInsnNode table) {
                targets.add(table.dflt);
                targets.addAll(table.labels);
            } else if (instruction instanceof LookupSwitchInsnNode lookup) {
                targets.add(lookup.dflt);
                targets.addAll(lookup.labels);
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            targets.add(block.handler);
        }
        return targets;
    }

    /** The numbers of local variables are left out, since an edit elsewhere changes them. */
    private static int hash(AbstractInsnNode instruction) {
        Object operand = instruction instanceof MethodInsnNode call
                ? call.name
                : instruction instanceof FieldInsnNode field
                        ? field.name
                        : instruction instanceof TypeInsnNode type
                                ? type.desc
                                : instruction instanceof LdcInsnNode constant
                                        ? constant.cst.toString()
                                        : instruction instanceof IntInsnNode number
                                                ? (Object) number.operand
                                                : instruction instanceof IincInsnNode step ? (Object) step.incr : "";
        return 257 * operand.hashCode() + instruction.getOpcode();
    }

    /**
     * Fields that semicolons part: the method, its source file, the hash of its descriptor, and for each segment its line, that line's hash and its callee.
     * If that is too long it ends early, and the later segments have no line.
     */
    String describe(ClassNode type, MethodNode method) {
        StringBuilder text =
                new StringBuilder(type.name).append('.').append(method.name).append(';');
        text.append(type.sourceFile == null ? "" : type.sourceFile.replace(';', '_'));
        text.append(';').append(method.desc.hashCode());
        for (int i = 0; i < all.size() && text.length() < MAX_DESCRIPTION; i++) {
            Segment segment = all.get(i);
            text.append(';')
                    .append(segment.line)
                    .append(' ')
                    .append(hashes.get(segment.line))
                    .append(' ')
                    .append(segment.callee);
        }
        return text.toString();
    }
}
