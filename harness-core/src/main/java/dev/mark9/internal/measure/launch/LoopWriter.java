package dev.mark9.internal.measure.launch;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.mark9.Blackhole;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.fork.worker.state.BlockingContinuation;
import dev.mark9.internal.fork.worker.state.Futures;
import dev.mark9.internal.fork.worker.state.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates a {@link Loop} for one method, so that the call has one target and a profile of its own:
 *
 * <pre>{@code
 * int n = 0;
 * do {
 *     sink.consume(state.method(arguments, (firstIndex + n) & Integer.MAX_VALUE));
 * } while (++n < this.limit);
 * return n;
 * }</pre>
 */
final class LoopWriter {
    static final String SUFFIX = "$Mark9Loop";

    private static final String LOOP = Type.getInternalName(Loop.class);
    private static final String CONTINUATION = Type.getInternalName(BlockingContinuation.class);
    private static final String SINK = Type.getInternalName(Blackhole.class);
    /** HotSpot inlines no method longer than 325 bytes. This keeps the loop out of its caller without a JVM flag. */
    private static final int PADDING = 330;

    private static final int ARGUMENTS = 1;
    private static final int SINK_LOCAL = 2;
    private static final int FIRST_INDEX = 3;
    private static final int COUNTER = 4;
    private static final int OBJECTS = 5;

    private LoopWriter() {}

    /** The slots that the loop takes, in order. */
    static int[] slots(Call call) {
        return Stream.concat(Stream.of(call.receiver()), call.arguments().stream())
                .mapToInt(i -> i)
                .filter(i -> i >= 0)
                .toArray();
    }

    /** The class file. Loops in one package need different ordinals. */
    static byte[] write(Call call, String ordinal) {
        ClassWriter writer = subclass(internal(call.host()) + SUFFIX + ordinal, LOOP);

        MethodVisitor run = writer.visitMethod(ACC_PUBLIC, "run", "([Ljava/lang/Object;L" + SINK + ";I)I", null, null);
        pad(run);
        unpack(run, call);
        run.visitInsn(ICONST_0);
        run.visitVarInsn(ISTORE, COUNTER);
        Label top = new Label();
        run.visitLabel(top);
        callAndConsume(run, call);
        run.visitIincInsn(COUNTER, 1);
        run.visitVarInsn(ILOAD, COUNTER);
        run.visitVarInsn(ALOAD, 0);
        run.visitFieldInsn(GETFIELD, LOOP, "limit", "I");
        run.visitJumpInsn(IF_ICMPLT, top);
        run.visitVarInsn(ILOAD, COUNTER);
        run.visitInsn(Opcodes.IRETURN);
        run.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    /** Begins a class that has a constructor without arguments. */
    static ClassWriter subclass(String name, String parent) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(V17, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, parent, null);
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        return writer;
    }

    private static void pad(MethodVisitor run) {
        Label real = new Label();
        run.visitVarInsn(ALOAD, ARGUMENTS);
        run.visitJumpInsn(IFNONNULL, real);
        for (int i = 0; i < PADDING; i++) {
            run.visitInsn(NOP);
        }
        run.visitInsn(ICONST_0);
        run.visitInsn(Opcodes.IRETURN);
        run.visitLabel(real);
    }

    /** Moves the objects into locals, so that they are cast once and not on every pass. */
    private static void unpack(MethodVisitor run, Call call) {
        List<String> types = new ArrayList<>();
        if (call.receiver() != Call.NONE) {
            types.add(internal(call.owner()));
        }
        Type[] parameters = Type.getArgumentTypes(call.descriptor());
        for (int i = 0; i < parameters.length; i++) {
            if (call.arguments().get(i) != Call.INDEX) {
                types.add(parameters[i].getInternalName());
            }
        }
        for (int i = 0; i < types.size(); i++) {
            run.visitVarInsn(ALOAD, ARGUMENTS);
            run.visitLdcInsn(i);
            run.visitInsn(AALOAD);
            run.visitTypeInsn(CHECKCAST, types.get(i));
            run.visitVarInsn(ASTORE, OBJECTS + i);
        }
    }

    private static void callAndConsume(MethodVisitor run, Call call) {
        Type result = Type.getReturnType(call.descriptor());
        if (result.getSort() != Type.VOID) {
            run.visitVarInsn(ALOAD, SINK_LOCAL);
        }
        int local = OBJECTS;
        if (call.receiver() != Call.NONE) {
            run.visitVarInsn(ALOAD, local++);
        }
        for (int argument : call.arguments()) {
            if (argument == Call.INDEX) {
                run.visitVarInsn(ILOAD, FIRST_INDEX);
                run.visitVarInsn(ILOAD, COUNTER);
                run.visitInsn(IADD);
                run.visitLdcInsn(Integer.MAX_VALUE);
                run.visitInsn(IAND);
            } else {
                run.visitVarInsn(ALOAD, local++);
            }
        }
        int opcode = call.receiver() == Call.NONE ? INVOKESTATIC : call.onInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        run.visitMethodInsn(opcode, internal(call.owner()), call.method(), call.descriptor(), call.onInterface());
        if (call.suspends()) {
            run.visitVarInsn(ALOAD, local - 1);
            run.visitMethodInsn(
                    INVOKESTATIC,
                    CONTINUATION,
                    "resumed",
                    "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                    false);
        }
        if (call.awaited()) {
            run.visitMethodInsn(
                    INVOKESTATIC,
                    Type.getInternalName(Futures.class),
                    "value",
                    "(Ljava/lang/Object;)Ljava/lang/Object;",
                    false);
        }
        if (result.getSort() != Type.VOID) {
            String consumed = result.getSort() >= Type.ARRAY ? "Ljava/lang/Object;" : result.getDescriptor();
            run.visitMethodInsn(INVOKEVIRTUAL, SINK, "consume", "(" + consumed + ")V", false);
        }
    }

    private static String internal(String binaryName) {
        return binaryName.replace('.', '/');
    }
}
