package dev.mark9.internal.fork.notes;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes each test framework hand its tests to {@link TestNotes} instead of running them. By then the build has started the JVM and
 * has applied its filters. Its argument is the folder for the notes.
 */
public final class NoteAgent implements ClassFileTransformer {
    private static final String NOTES = Type.getInternalName(TestNotes.class);

    private NoteAgent() {}

    public static void premain(String folder, Instrumentation instrumentation) {
        TestNotes.start(folder);
        instrumentation.addTransformer(new NoteAgent());
    }

    /** The method of the notes that a framework's method calls; null for any other. */
    private static @Nullable String hook(String type, String method) {
        switch (method) {
            case "execute(Lorg/junit/platform/engine/ExecutionRequest;)V":
                return "ofEngine";
            case "discover(Lorg/junit/platform/engine/EngineDiscoveryRequest;Lorg/junit/platform/engine/UniqueId;)Lorg/junit/platform/engine/TestDescriptor;":
                return "selected";
            case "run(Lorg/junit/runner/notification/RunNotifier;)V":
                return "ofRunner";
            case "aClass(Ljava/lang/Class;)Lorg/junit/runner/Request;":
                return "requested";
            case "run(Ljunit/framework/TestResult;)V":
                return type.equals("junit/framework/TestCase") ? "ofTestCase" : null;
            case "privateRun(Lorg/testng/xml/XmlTest;)V":
                return "ofTestNg";
            default:
                return null;
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            Class<?> earlier,
            ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null) {
            return null;
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!text.contains("junit/") && !text.contains("org/testng/")) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] thrown) {
                        MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
                        String hook =
                                (access & Opcodes.ACC_ABSTRACT) == 0 ? hook(name, method.concat(descriptor)) : null;
                        if (hook == null) {
                            return code;
                        }
                        code.visitVarInsn(Opcodes.ALOAD, descriptor.startsWith("(Lorg/junit/platform/") ? 1 : 0);
                        code.visitMethodInsn(Opcodes.INVOKESTATIC, NOTES, hook, "(Ljava/lang/Object;)V", false);
                        if (!descriptor.endsWith("V")) {
                            return new MethodVisitor(api, code) {};
                        }
                        code.visitInsn(Opcodes.RETURN);
                        code.visitMaxs(0, 0);
                        return null;
                    }
                },
                0);
        return writer.toByteArray();
    }
}
