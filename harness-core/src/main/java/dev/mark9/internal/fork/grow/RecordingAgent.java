package dev.mark9.internal.fork.grow;

import dev.mark9.internal.fork.counter.Origins;
import dev.mark9.internal.fork.counter.Role;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Has the tests' code tell the {@link Recorder} of its calls. Its argument is the file of the {@link Origins}. */
public final class RecordingAgent implements ClassFileTransformer {
    private static final String RECORDER = Type.getInternalName(Recorder.class);
    private static final Type OBJECT = Type.getType(Object.class);

    /** The JDK's types through which a test goes on using what the project has made. */
    private static final List<String> OF_THE_JDK = List.of(
            "java/util/",
            "java/io/",
            "java/lang/Object",
            "java/lang/Iterable",
            "java/lang/Comparable",
            "java/lang/CharSequence",
            "java/lang/Appendable");

    private final Origins origins;

    private RecordingAgent(Origins origins) {
        this.origins = origins;
    }

    public static void premain(String file, Instrumentation instrumentation) throws IOException {
        Origins origins = new Origins(file);
        Recorder.start(origins);
        instrumentation.addTransformer(new RecordingAgent(origins));
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            Class<?> earlier,
            ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null || !origins.isTest(name)) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        // An older class cannot name itself as a constant.
        type.version = Math.max(type.version & 0xFFFF, Opcodes.V1_5) | (type.version & Opcodes.V_PREVIEW);
        for (MethodNode method : type.methods) {
            Deque<Boolean> unfinished = new ArrayDeque<>();
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction.getOpcode() == Opcodes.NEW) {
                    unfinished.push(instruction.getNext().getOpcode() == Opcodes.DUP);
                } else if (instruction instanceof MethodInsnNode call) {
                    // Only an instance that was duplicated is on the stack after its constructor.
                    boolean replayable = call.name.equals("<init>")
                            ? Boolean.TRUE.equals(unfinished.poll())
                            : call.getOpcode() != Opcodes.INVOKESPECIAL;
                    if (replayable
                            && (origins.isProject(call.owner)
                                    || (hasReceiver(call) && Role.startsWithAny(call.owner, OF_THE_JDK)))) {
                        record(name, method, call);
                    }
                }
            }
        }
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static boolean hasReceiver(MethodInsnNode call) {
        return call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
    }

    /** Moves the call's operands into new local variables, and back. No frame lies between, so none needs to know of those. */
    private static void record(String caller, MethodNode method, MethodInsnNode call) {
        List<Type> types = new ArrayList<>(hasReceiver(call) ? List.of(Type.getObjectType(call.owner)) : List.of());
        Collections.addAll(types, Type.getArgumentTypes(call.desc));
        int place = method.maxLocals;
        int array = place + 1;
        int operands = place + 2;
        MethodNode before = new MethodNode();
        GeneratorAdapter boxing = new GeneratorAdapter(before, Opcodes.ACC_STATIC, "", "()V");
        for (int i = types.size() - 1; i >= 0; i--) {
            before.visitVarInsn(types.get(i).getOpcode(Opcodes.ISTORE), operands + 2 * i);
        }
        boxing.push(types.size());
        boxing.newArray(OBJECT);
        for (int i = 0; i < types.size(); i++) {
            boxing.dup();
            boxing.push(i);
            before.visitVarInsn(types.get(i).getOpcode(Opcodes.ILOAD), operands + 2 * i);
            boxing.valueOf(types.get(i));
            boxing.arrayStore(OBJECT);
        }
        boxing.dup();
        before.visitVarInsn(Opcodes.ASTORE, array);
        boxing.push(String.join(";", call.owner, call.name, call.desc));
        boxing.push(Type.getObjectType(caller));
        before.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                RECORDER,
                "calling",
                "([Ljava/lang/Object;Ljava/lang/String;Ljava/lang/Class;)I",
                false);
        before.visitVarInsn(Opcodes.ISTORE, place);
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).equals(Type.getType(Reader.class))
                    || types.get(i).equals(Type.getType(InputStream.class))) {
                before.visitVarInsn(Opcodes.ALOAD, array);
                boxing.push(i);
                boxing.arrayLoad(OBJECT);
                boxing.checkCast(types.get(i));
            } else {
                before.visitVarInsn(types.get(i).getOpcode(Opcodes.ILOAD), operands + 2 * i);
            }
        }
        method.instructions.insertBefore(call, before.instructions);
        if (call.name.equals("<init>") || Type.getReturnType(call.desc).getSort() >= Type.ARRAY) {
            MethodNode after = new MethodNode();
            after.visitInsn(Opcodes.DUP);
            after.visitVarInsn(Opcodes.ILOAD, place);
            after.visitMethodInsn(Opcodes.INVOKESTATIC, RECORDER, "returned", "(Ljava/lang/Object;I)V", false);
            method.instructions.insert(call, after.instructions);
        }
    }
}
