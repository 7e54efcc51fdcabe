package dev.mark9.internal.commands.runner;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The Java agent, which replaces the bodies of {@code Runner}'s methods with calls of {@link RunnerBridge}. Its argument is
 * Mark9's own options, separated by semicolons.
 */
public final class RunnerAgent implements ClassFileTransformer {
    private static final String RUNNER = "org/openjdk/jmh/runner/Runner";
    private static final Set<String> REPLACED = Set.of("run", "runSingle", "list", "listWithParams");

    private RunnerAgent() {}

    public static void premain(@Nullable String argument, Instrumentation instrumentation) {
        RunnerBridge.options =
                argument == null || argument.isBlank() ? List.of() : List.of(argument.split(";(?=--)", -1));
        instrumentation.addTransformer(new RunnerAgent());
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, String name, Class<?> earlier, ProtectionDomain domain, byte[] bytes) {
        if (!RUNNER.equals(name)) {
            return null;
        }
        ClassNode runner = new ClassNode();
        new ClassReader(bytes).accept(runner, 0);
        runner.methods.replaceAll(method -> REPLACED.contains(method.name) ? calling(method) : method);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        runner.accept(writer);
        return writer.toByteArray();
    }

    private static MethodNode calling(MethodNode original) {
        MethodNode method = new MethodNode(
                original.access,
                original.name,
                original.desc,
                original.signature,
                original.exceptions.toArray(String[]::new));
        method.visitLdcInsn(original.name);
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitFieldInsn(Opcodes.GETFIELD, RUNNER, "options", "Lorg/openjdk/jmh/runner/options/Options;");
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitFieldInsn(Opcodes.GETFIELD, RUNNER, "out", "Lorg/openjdk/jmh/runner/format/OutputFormat;");
        method.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(RunnerBridge.class),
                "perform",
                "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                false);
        Type result = Type.getReturnType(original.desc);
        if (result.getSort() == Type.OBJECT) {
            method.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
        }
        method.visitInsn(result.getOpcode(Opcodes.IRETURN));
        return method;
    }
}
