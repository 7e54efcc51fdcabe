package dev.mark9.internal.measure.check;

import dev.mark9.internal.fork.worker.Corrections;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A suspect place in a method, and the code that corrects it. That leaves the stack as it was, so the method's frames still hold.
 *
 * @param observation what the place does, as a clause that begins with where it is
 */
record Site(Flow flow, AbstractInsnNode after, InsnList correction, String observation) {
    /** Code that hands a copy of the top of the stack to a method of {@link Corrections}. */
    static InsnList dupAndCall(String name, String descriptor) {
        InsnList code = call(name, "(" + descriptor + ")V");
        code.insert(new InsnNode(Type.getType(descriptor).getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP));
        return code;
    }

    static InsnList call(String name, String descriptor) {
        InsnList code = new InsnList();
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(Corrections.class), name, descriptor));
        return code;
    }
}
