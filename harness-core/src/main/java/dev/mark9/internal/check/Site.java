package dev.mark9.internal.check;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;

/**
 * A suspect place in a method, and the code that corrects it. That leaves the stack as it was, so the method's frames still hold.
 *
 * @param observation what the place does, as a clause that begins with where it is
 */
record Site(Flow flow, AbstractInsnNode after, InsnList correction, String observation) {}
