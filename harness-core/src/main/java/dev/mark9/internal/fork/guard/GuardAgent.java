package dev.mark9.internal.fork.guard;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.FileSystems;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/** Makes the JDK's methods that open sockets, start processes and change files ask the {@link Guard} first. A JVM in which it cannot does not start. */
public final class GuardAgent implements ClassFileTransformer {
    private static final String PROVIDER = "sun/nio/fs/\\w+FileSystemProvider";

    /** The classes that must turn out to have a guarded method. They are loaded now, and the others are guarded if they ever are. */
    private static final List<String> ESSENTIAL = List.of(
            "sun.nio.ch.Net",
            "sun.nio.ch.UnixDomainSockets",
            "java.net.Socket",
            "java.net.InetAddress",
            "java.lang.ProcessImpl",
            "java.lang.Runtime",
            "java.lang.Thread",
            "java.io.File",
            "java.io.FileOutputStream",
            "java.io.RandomAccessFile");

    private static final List<Hook> HOOKS = List.of(
            new Hook("sun/nio/ch/(Net|UnixDomainSockets)", "socket|serverSocket|connect|bind", Guard.Rule.NEVER),
            new Hook("java/net/(Server|Datagram|Multicast)?Socket", "connect|bind|send", Guard.Rule.NEVER),
            new Hook(
                    "java/net/InetAddress",
                    "getAddressesFromNameService|getHostFromNameService|getLocalHost|isReachable",
                    Guard.Rule.NEVER),
            new Hook("java/lang/ProcessImpl", "start", Guard.Rule.NEVER),
            new Hook("java/lang/ProcessHandleImpl", "destroyProcess", Guard.Rule.ENDS),
            new Hook("java/lang/Runtime", "exit|halt", Guard.Rule.ENDS),
            new Hook("java/lang/Runtime", "load0|loadLibrary0", Guard.Rule.LOADS),
            new Hook("jdk/internal/foreign/abi/SharedUtils", "nativeLinker", Guard.Rule.NEVER),
            new Hook("java/lang/(Virtual)?Thread", "start", Guard.Rule.STARTS_THREAD),
            new Hook(
                    "java/io/File",
                    "delete|deleteOnExit|mkdir|createNewFile|createTempFile|renameTo|set[A-Z]\\w+",
                    Guard.Rule.CHANGES),
            new Hook("java/io/FileOutputStream", "open", Guard.Rule.CHANGES),
            new Hook("java/io/RandomAccessFile", "open", Guard.Rule.OPENS),
            new Hook(PROVIDER, "new(Byte|File|AsynchronousFile)Channel", Guard.Rule.OPENS),
            new Hook(PROVIDER, "createDirectory|delete|deleteIfExists|move|setAttribute", Guard.Rule.CHANGES),
            new Hook(PROVIDER, "copy", Guard.Rule.CHANGES_LAST),
            new Hook(PROVIDER, "create(Symbolic)?Link", Guard.Rule.NEVER),
            new Hook(
                    "sun/nio/fs/\\w*(AttributeView|SecureDirectoryStream).*",
                    "set(?!Attribute$)[A-Z]\\w*|write|delete(File|Directory)?|move|newByteChannel",
                    Guard.Rule.NEVER));

    private final Set<String> guarded = ConcurrentHashMap.newKeySet();

    private static final class Hook {
        final Pattern types;
        final Pattern methods;
        final Guard.Rule rule;

        Hook(String types, String methods, Guard.Rule rule) {
            this.types = Pattern.compile(types);
            this.methods = Pattern.compile(methods);
            this.rule = rule;
        }
    }

    private GuardAgent() {}

    public static void premain(@Nullable String unused, Instrumentation instrumentation) throws Exception {
        List<Class<?>> essential = new ArrayList<>(
                List.of(FileSystems.getDefault().provider().getClass().getSuperclass()));
        for (String name : ESSENTIAL) {
            essential.add(Class.forName(name, false, null));
        }
        Class.forName(Guard.class.getName());
        Class.forName(Guard.Rule.class.getName());
        GuardAgent agent = new GuardAgent();
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (instrumentation.isModifiableClass(type)
                    && !hooksOf(Type.getInternalName(type)).isEmpty()) {
                loaded.add(type);
            }
        }
        instrumentation.addTransformer(agent, true);
        instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
        for (Class<?> type : essential) {
            if (!agent.guarded.contains(Type.getInternalName(type))) {
                throw new IllegalStateException(
                        "Mark9 cannot guard ".concat(type.getName()).concat(" in this JDK"));
            }
        }
    }

    private static List<Hook> hooksOf(String type) {
        List<Hook> hooks = new ArrayList<>();
        for (Hook hook : HOOKS) {
            if (hook.types.matcher(type).matches()) {
                hooks.add(hook);
            }
        }
        return hooks;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            Class<?> earlier,
            ProtectionDomain domain,
            byte[] bytes) {
        List<Hook> hooks = loader != null || name == null ? List.of() : hooksOf(name);
        if (name == null || hooks.isEmpty()) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        boolean any = false;
        for (MethodNode method : type.methods) {
            for (Hook hook : hooks) {
                if (method.instructions.size() > 0
                        && hook.methods.matcher(method.name).matches()) {
                    method.instructions.insert(check(name, method, hook.rule));
                    any = true;
                }
            }
        }
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        byte[] changed = writer.toByteArray();
        if (any) {
            guarded.add(name);
        }
        return changed;
    }

    private static InsnList check(String type, MethodNode method, Guard.Rule rule) {
        MethodNode prefix = new MethodNode();
        GeneratorAdapter code = new GeneratorAdapter(prefix, method.access, method.name, method.desc);
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            code.loadThis();
        } else {
            code.push((String) null);
        }
        // Of a temporary file's name only the folder is a path.
        Type[] parameters = Type.getArgumentTypes(method.desc);
        Type object = Type.getType(Object.class);
        code.push(parameters.length);
        code.newArray(object);
        for (int i = 0; i < parameters.length; i++) {
            if (!method.name.equals("createTempFile") || i == 2) {
                code.dup();
                code.push(i);
                code.loadArg(i);
                code.valueOf(parameters[i]);
                code.arrayStore(object);
            }
        }
        Type rules = Type.getType(Guard.Rule.class);
        code.getStatic(rules, rule.name(), rules);
        code.push(type.replace('/', '.').concat(".").concat(method.name));
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(Guard.class),
                "check",
                Type.getMethodDescriptor(
                        Type.VOID_TYPE, object, Type.getType(Object[].class), rules, Type.getType(String.class)),
                false);
        return prefix.instructions;
    }
}
