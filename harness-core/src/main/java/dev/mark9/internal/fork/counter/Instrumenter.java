package dev.mark9.internal.fork.counter;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a class count what it executes. The result depends on nothing but the class, so it can be kept.
 *
 * <p>This package runs while classes are being loaded, so it uses no lambda and no {@code +} on strings. It takes no identity
 * hash either, which would change those of the benchmark's objects.
 */
public final class Instrumenter {
    /** What the counters' classes have before their simple names in a fork. */
    public static final String PREFIX = "java/lang/Mark9";

    private static final String TALLY = Hooks.TALLY;
    private static final String FRAME = PREFIX + "Frame";
    private static final String SITE = "L" + PREFIX + "Site;";
    private static final String GIVES_TALLY = "()L" + TALLY + ";";
    private static final int MORE_STACK = 6;
    private static final int MORE_LOCALS = 3;

    private final ClassNode type;
    private final MethodNode method;
    private final InsnList code;
    /** The first of the local variables that it adds. */
    private final int local;

    private Instrumenter(ClassNode type, MethodNode method) {
        this.type = type;
        this.method = method;
        code = method.instructions;
        local = method.maxLocals;
    }

    /** Instruments a class whose ordinary methods have this role. One that would grow too long gets no counters, and says so when it runs. */
    public static byte[] instrument(byte[] original, Role usual) {
        Set<String> tooLong = new HashSet<>();
        while (true) {
            ClassReader reader = new ClassReader(original);
            ClassNode type = new ClassNode();
            reader.accept(type, ClassReader.EXPAND_FRAMES);
            Set<String> natives = Hooks.natives(type);
            for (MethodNode method : type.methods) {
                if (tooLong.contains(method.name.concat(method.desc))) {
                    method.instructions.insert(Hooks.leaveOut(
                            "method ".concat(type.name).concat(".").concat(method.name)));
                    new Instrumenter(type, method).instrumentWhole(Role.of(type, method, usual));
                } else if (method.instructions.size() > 0) {
                    new Instrumenter(type, method).instrument(Role.of(type, method, usual), natives);
                }
            }
            if (usual == Role.JDK) {
                JdkEdits.apply(type);
            }
            try {
                ClassWriter writer = new ClassWriter(reader, 0);
                type.accept(writer);
                return writer.toByteArray();
            } catch (MethodTooLargeException e) {
                if (!tooLong.add(e.getMethodName().concat(e.getDescriptor()))) {
                    throw e;
                }
            }
        }
    }

    private void instrument(Role role, Set<String> natives) {
        switch (role) {
            case PLUMBING -> {
                return;
            }
            case MUTED -> enclose("mute", "unmute");
            case SINK -> {
                code.insert(Hooks.consumed(Type.getArgumentTypes(method.desc)[0]));
                enclose("mute", "unmute");
            }
            case LOOP -> {
                for (AbstractInsnNode exit : Enclosure.returns(method)) {
                    code.insertBefore(exit, Hooks.code(new InsnNode(Opcodes.DUP), Hooks.tally("called", "(I)V")));
                }
                enclose("open", "close");
                code.insert(Hooks.entering());
            }
            case SET_UP -> countApart();
            case INITIALISER -> {
                count(true, natives);
                countApart();
            }
            case TEST -> stepOutside();
            case JDK, USER -> count(role == Role.USER, natives);
        }
        method.maxLocals += MORE_LOCALS;
        method.maxStack += MORE_STACK;
    }

    /** Lets a method without counters be seen to run. Its frame has no segments. */
    private void instrumentWhole(Role role) {
        if (role == Role.USER || role == Role.INITIALISER) {
            Segments none = new Segments(new MethodNode(0, method.name, method.desc, null, null), true);
            enterAndLeave(none);
            Enclosure.declare(method, local, FRAME, PREFIX + "Site");
        }
        if (role == Role.INITIALISER) {
            countApart();
        }
        method.maxLocals += MORE_LOCALS;
        method.maxStack += MORE_STACK;
    }

    /** Calls a static method of the tally's first, and another on what that gave however this method ends. */
    private void enclose(String begin, String end) {
        Enclosure.add(method, local, Hooks.tally(begin, GIVES_TALLY), call(TALLY, end, "()V"));
    }

    /** Gives the method a tally of its own. */
    private void countApart() {
        Enclosure.add(method, local + 2, Hooks.tally("beginOnce", GIVES_TALLY), call(TALLY, "endOnce", "()V"));
    }

    /** An exception leaves the user's methods without saying so, so each handler steps outside again. */
    private void stepOutside() {
        for (TryCatchBlockNode block : Hooks.handlers(method, Hooks.selfCovering(method))) {
            code.insertBefore(
                    Hooks.firstAfter(block.handler),
                    Hooks.code(load(0), call(TALLY, "stepOutside", "()" + SITE), new InsnNode(Opcodes.POP)));
        }
        for (AbstractInsnNode exit : Enclosure.returns(method)) {
            code.insertBefore(exit, Hooks.code(load(0), load(1), call(TALLY, "moveTo", "(" + SITE + ")V")));
        }
        Enclosure.declare(method, local, TALLY, PREFIX + "Site");
        code.insert(Hooks.code(
                Hooks.tally("current", GIVES_TALLY),
                new InsnNode(Opcodes.DUP),
                store(0),
                call(TALLY, "stepOutside", "()" + SITE),
                store(1)));
    }

    private void count(boolean user, Set<String> natives) {
        Segments segments = new Segments(method, user);
        List<AbstractInsnNode> selfCovering = Hooks.selfCovering(method);
        AbstractInsnNode[] original = code.toArray();
        Hooks hooks = new Hooks(method, user, natives);
        hooks.addToHandlers(selfCovering);
        for (int i = 0; i < segments.all.size(); i++) {
            Segments.Segment segment = segments.all.get(i);
            if (!selfCovering.contains(segment.first)) {
                hooks.addAtStart(segment.first, user ? at(i, segment.bytecodes) : add(segment.bytecodes));
            }
        }
        for (AbstractInsnNode instruction : original) {
            hooks.addTo(instruction);
        }
        if ((method.access & Opcodes.ACC_SYNCHRONIZED) != 0) {
            code.insert(Hooks.tally("lock", "()V"));
        }
        if (user) {
            enterAndLeave(segments);
            Enclosure.declare(method, local, FRAME, PREFIX + "Site");
        } else {
            Enclosure.declare(method, local, TALLY);
            code.insert(Hooks.code(Hooks.tally("current", GIVES_TALLY), store(0)));
        }
    }

    private void enterAndLeave(Segments segments) {
        for (AbstractInsnNode exit : Enclosure.returns(method)) {
            code.insertBefore(exit, Hooks.code(load(0), load(1), call(FRAME, "leave", "(" + SITE + ")V")));
        }
        code.insert(Hooks.code(
                new LdcInsnNode(segments.describe(type, method)),
                number(segments.all.size()),
                Hooks.tally("enter", "(Ljava/lang/String;I)L" + FRAME + ";"),
                new InsnNode(Opcodes.DUP),
                store(0),
                call(FRAME, "caller", "()" + SITE),
                store(1)));
    }

    private InsnList at(int segment, int bytecodes) {
        return Hooks.code(load(0), number(segment), number(bytecodes), call(FRAME, "at", "(II)V"));
    }

    private InsnList add(int bytecodes) {
        return Hooks.code(
                load(0),
                new InsnNode(Opcodes.DUP),
                new FieldInsnNode(Opcodes.GETFIELD, TALLY, "bytecodes", "J"),
                number(bytecodes),
                new InsnNode(Opcodes.I2L),
                new InsnNode(Opcodes.LADD),
                new FieldInsnNode(Opcodes.PUTFIELD, TALLY, "bytecodes", "J"));
    }

    private static AbstractInsnNode number(int value) {
        return value > Short.MAX_VALUE
                ? new LdcInsnNode(value)
                : new IntInsnNode(value > Byte.MAX_VALUE ? Opcodes.SIPUSH : Opcodes.BIPUSH, value);
    }

    private VarInsnNode load(int added) {
        return new VarInsnNode(Opcodes.ALOAD, local + added);
    }

    private VarInsnNode store(int added) {
        return new VarInsnNode(Opcodes.ASTORE, local + added);
    }

    private static MethodInsnNode call(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, name, descriptor, false);
    }
}
