package dev.mark9.internal.define.discovery;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The rules for a class that a worker must construct. */
public final class Instantiation {
    private Instantiation() {}

    public static void check(ClassNode type, ProblemCollector faults) {
        String name = Classes.name(type);
        if ((type.access & Opcodes.ACC_ABSTRACT) != 0) {
            faults.add(
                    name,
                    "an abstract class or an interface cannot be instantiated",
                    "Make it concrete, or use a concrete subclass");
        } else if (isInner(type)) {
            faults.add(name, "an inner class cannot be instantiated without its outer one", "Declare it 'static'");
        } else if (type.methods.stream()
                .noneMatch(method -> method.name.equals("<init>") && method.desc.equals("()V"))) {
            faults.add(
                    name,
                    "it needs a constructor without arguments",
                    "Add one, and move the rest to @Param fields and a @Setup method");
        }
    }

    private static boolean isInner(ClassNode type) {
        return type.innerClasses.stream()
                .anyMatch(inner -> inner.name.equals(type.name) && (inner.access & Opcodes.ACC_STATIC) == 0);
    }
}
