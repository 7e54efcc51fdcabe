package dev.mark9.internal.fork.agent;

import java.io.File;
import java.io.FileInputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the JDK's methods that open files and find resources tell {@link AccessLog} first. Its argument is the log's file. */
public final class AccessAgent implements ClassFileTransformer {
    /** The hooks by their class's internal name. */
    private final Map<String, List<Hook>> hooks = new HashMap<>();

    private final Set<Hook> placed = new HashSet<>();

    /** Every method with one of the names reports its first parameter of the type, or its receiver if the type is empty. */
    private static final class Hook {
        final char kind;
        final String type;
        final List<String> methods;

        Hook(char kind, String type, String... methods) {
            this.kind = kind;
            this.type = type;
            this.methods = List.of(methods);
        }
    }

    private AccessAgent() {}

    public static void premain(String log, Instrumentation instrumentation) throws Exception {
        String text = "java/lang/String";
        String path = "java/nio/file/Path";
        AccessAgent agent = new AccessAgent();
        List<Class<?>> classes = new ArrayList<>();
        agent.add(
                classes,
                new Hook(AccessLog.NAME, text, "getResource", "findResource", "findResources"),
                Class.forName("jdk.internal.loader.URLClassPath"));
        agent.add(classes, new Hook(AccessLog.NAME, text, "getEntry"), ZipFile.class);
        agent.add(classes, new Hook(AccessLog.LISTING, "", "entries", "stream"), ZipFile.class);
        agent.add(classes, new Hook(AccessLog.LISTING, "", "entries", "stream", "versionedStream"), JarFile.class);
        agent.add(classes, new Hook(AccessLog.LISTING, "", "list", "listFiles"), File.class);
        agent.add(classes, new Hook(AccessLog.FILE, text, "open"), FileInputStream.class);
        agent.add(classes, new Hook(AccessLog.SEEKABLE, text, "open"), java.io.RandomAccessFile.class);
        agent.add(
                classes,
                new Hook(AccessLog.FILE, "java/io/File", "loadLibrary"),
                Class.forName("jdk.internal.loader.NativeLibraries"));
        agent.add(classes, new Hook(AccessLog.PROCESS, "", "start"), ProcessBuilder.class);
        agent.add(classes, new Hook(AccessLog.FILE, path, "newByteChannel", "newInputStream"), Files.class);
        agent.add(classes, new Hook(AccessLog.FILE, path, "copy"), Files.class);
        agent.add(classes, new Hook(AccessLog.LISTING, path, "newDirectoryStream"), Files.class);
        agent.add(classes, new Hook(AccessLog.FILE, path, "open"), FileChannel.class);
        agent.add(classes, new Hook(AccessLog.FILE, path, "open"), java.nio.channels.AsynchronousFileChannel.class);
        AccessLog.note("", AccessLog.READY); // loads what a hook needs, before any hook runs
        instrumentation.addTransformer(agent, true);
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        instrumentation.removeTransformer(agent);
        AccessLog.open(log);
        int wanted = 0;
        for (List<Hook> each : agent.hooks.values()) {
            wanted += each.size();
        }
        if (agent.placed.size() == wanted) {
            AccessLog.note("", AccessLog.READY);
        }
    }

    private void add(List<Class<?>> classes, Hook hook, Class<?> type) {
        List<Hook> ofClass = hooks.get(Type.getInternalName(type));
        if (ofClass == null) {
            ofClass = new ArrayList<>();
            hooks.put(Type.getInternalName(type), ofClass);
            classes.add(type);
        }
        ofClass.add(hook);
    }

    @Override
    public byte @Nullable [] transform(
            ClassLoader loader, String name, Class<?> earlier, ProtectionDomain domain, byte[] bytes) {
        List<Hook> ofClass = hooks.get(name);
        if (ofClass == null) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] thrown) {
                        MethodVisitor visitor = super.visitMethod(access, method, descriptor, signature, thrown);
                        for (Hook hook : ofClass) {
                            int slot = hook.methods.contains(method) ? slot(hook.type, access, descriptor) : -1;
                            if (slot >= 0 && (access & Opcodes.ACC_NATIVE) == 0) {
                                placed.add(hook);
                                return reporting(visitor, slot, hook.kind);
                            }
                        }
                        return visitor;
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** The local variable that a hook reports, or -1 if this method has none. */
    private static int slot(String type, int access, String descriptor) {
        int slot = (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        if (type.isEmpty()) {
            return slot - 1;
        }
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            if (parameter.equals(Type.getObjectType(type))) {
                return slot;
            }
            slot += parameter.getSize();
        }
        return -1;
    }

    private static MethodVisitor reporting(MethodVisitor method, int slot, char kind) {
        return new MethodVisitor(Opcodes.ASM9, method) {
            @Override
            public void visitCode() {
                super.visitCode();
                super.visitVarInsn(Opcodes.ALOAD, slot);
                super.visitIntInsn(Opcodes.BIPUSH, kind);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        Type.getInternalName(AccessLog.class),
                        "note",
                        "(Ljava/lang/Object;C)V",
                        false);
            }
        };
    }
}
