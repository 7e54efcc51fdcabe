package dev.mark9.internal.define.discovery;

import dev.mark9.internal.common.settings.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Parsed class files, without their code, and the inheritance between them. */
public final class Classes {
    private final ClassPath path;
    private final Map<String, Optional<ClassNode>> parsed = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    /** A method and the class that declares it. */
    public record Member(ClassNode owner, MethodNode method) {
        public boolean is(int access) {
            return (method.access & access) != 0;
        }

        public String label() {
            return name(owner) + "." + method.name;
        }
    }

    Classes(ClassPath path) {
        this.path = path;
    }

    /** A reader that accepts a class of any version: the parts that are read here do not change between versions. */
    public static ClassReader reader(byte[] classFile) {
        byte[] known = classFile;
        if (version(classFile) > Opcodes.V17) {
            known = classFile.clone();
            known[6] = 0;
            known[7] = Opcodes.V17;
        }
        return new ClassReader(known);
    }

    static int version(byte[] classFile) {
        return Short.toUnsignedInt(ByteBuffer.wrap(classFile).getShort(6));
    }

    /** The class as the JVM names it. */
    public static String binaryName(ClassNode type) {
        return type.name.replace('/', '.');
    }

    /** The class as its source names it. */
    public static String name(ClassNode type) {
        return binaryName(type).replace('$', '.');
    }

    public Optional<ClassNode> find(String internalName) {
        return parsed.computeIfAbsent(
                internalName,
                name -> (name.startsWith("java/") ? fromJdk(name) : path.find(name)).map(bytes -> parse(name, bytes)));
    }

    /** Whether a class is on the class path or in the JDK. */
    boolean exists(String internalName) {
        return internalName.startsWith("java/")
                || path.origin(internalName + ".class").isPresent()
                || ClassLoader.getPlatformClassLoader().getResource(internalName + ".class") != null;
    }

    private static Optional<byte[]> fromJdk(String name) {
        try (InputStream in = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ClassNode parse(String name, byte[] bytes) {
        try {
            ClassNode node = new ClassNode();
            reader(bytes).accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            node.version = version(bytes);
            return node;
        } catch (RuntimeException e) {
            throw new BadInput(name + ".class is corrupt. Rebuild it.", e);
        }
    }

    /** The class and those of its supertypes that can be found outside the JDK, the most general first. */
    List<ClassNode> lineage(ClassNode type) {
        List<ClassNode> lineage = new ArrayList<>();
        addLineage(type, new HashSet<>(), lineage);
        return lineage;
    }

    boolean returnsFuture(Member member) {
        return FutureTypes.isFuture(Type.getReturnType(member.method().desc), path);
    }

    /** The lineage without its interfaces. */
    public List<ClassNode> superclasses(ClassNode type) {
        return lineage(type).stream()
                .filter(each -> (each.access & Opcodes.ACC_INTERFACE) == 0)
                .toList();
    }

    /** The first string constant in a method's code; empty if there is none. */
    public String firstText(String internalName, String method) {
        return texts.computeIfAbsent(
                internalName + "." + method,
                key -> path.find(internalName).stream()
                        .flatMap(bytes -> {
                            ClassNode node = new ClassNode();
                            reader(bytes).accept(node, ClassReader.SKIP_DEBUG);
                            return node.methods.stream();
                        })
                        .filter(each -> each.name.equals(method))
                        .flatMap(each -> Arrays.stream(each.instructions.toArray()))
                        .flatMap(instruction -> instruction instanceof org.objectweb.asm.tree.LdcInsnNode load
                                        && load.cst instanceof String text
                                ? Stream.of(text)
                                : Stream.empty())
                        .findFirst()
                        .orElse(""));
    }

    private void addLineage(ClassNode type, Set<String> seen, List<ClassNode> lineage) {
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .filter(name -> !name.startsWith("java/") && seen.add(name))
                .forEach(name -> find(name).ifPresent(parent -> addLineage(parent, seen, lineage)));
        lineage.add(type);
    }

    /** The class's own and inherited methods that have an annotation. An override takes the place of what it overrides. */
    public List<Member> annotated(ClassNode type, String annotation) {
        Map<String, Member> members = new LinkedHashMap<>();
        for (ClassNode owner : lineage(type)) {
            for (MethodNode method : owner.methods) {
                Member member = new Member(owner, method);
                if (!member.is(Opcodes.ACC_BRIDGE) && Annotated.on(method).has(annotation)) {
                    String signature = method.name + method.desc.substring(0, method.desc.indexOf(')'));
                    members.put(member.is(Opcodes.ACC_PRIVATE) ? owner.name + signature : signature, member);
                }
            }
        }
        return List.copyOf(members.values());
    }
}
