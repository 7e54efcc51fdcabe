package dev.mark9.internal.define.discovery;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What compiled classes need of a class path. */
public final class Linkage {
    private Linkage() {}

    /** A field or a method, or with no name the class itself. */
    private record Use(String owner, String member) {}

    private static Set<Use> uses(byte[] bytes) {
        return uses(noting ->
                Classes.reader(bytes).accept(new ClassRemapper(new ClassNode(), noting), ClassReader.SKIP_DEBUG));
    }

    private static Set<Use> uses(Consumer<Remapper> visit) {
        Set<Use> uses = new HashSet<>();
        Remapper noting = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                uses.add(new Use(name, ""));
                return name;
            }

            @Override
            public String mapMethodName(String owner, String name, String descriptor) {
                uses.add(new Use(owner, name + descriptor));
                return name;
            }

            @Override
            public String mapFieldName(String owner, String name, String descriptor) {
                return mapMethodName(owner, name, descriptor);
            }
        };
        visit.accept(noting);
        return uses;
    }

    public static Set<String> classFilesUsedBy(byte[] bytes) {
        return uses(bytes).stream().map(use -> use.owner + ".class").collect(Collectors.toSet());
    }

    /** Whether a class uses something that one class path has and another lacks. */
    public static boolean needsMore(byte[] bytes, ClassPath having, ClassPath lacking) {
        return uses(bytes).stream()
                .anyMatch(use -> has(having, use.owner, use.member) && !has(lacking, use.owner, use.member));
    }

    /**
     * A class without the members that would keep it from being loaded or examined on a class path that lacks some of another's classes. A
     * method whose code names such a class throws, so the rest of its class still runs.
     */
    public static byte[] loadable(byte[] bytes, ClassPath having, ClassPath lacking) {
        Function<Set<Use>, Optional<String>> lacked = uses -> uses.stream()
                .map(Use::owner)
                .filter(name -> lacking.origin(name + ".class").isEmpty()
                        && having.origin(name + ".class").isPresent())
                .sorted()
                .findFirst();
        if (lacked.apply(uses(bytes)).isEmpty()) {
            return bytes;
        }
        Predicate<String> names = descriptor -> lacked.apply(uses(noting -> noting.mapSignature(descriptor, false)))
                .isPresent();
        ClassNode type = new ClassNode();
        Classes.reader(bytes).accept(type, 0);
        type.fields.removeIf(field -> names.test(Objects.requireNonNullElse(field.signature, field.desc)));
        type.methods.removeIf(method -> names.test(method.desc));
        for (MethodNode method : type.methods) {
            lacked.apply(uses(noting -> method.accept(new MethodRemapper(new MethodNode(), noting))))
                    .filter(name -> method.instructions.size() > 0)
                    .ifPresent(name -> refuse(method, name));
        }
        return ClassFile.bytes(type);
    }

    private static void refuse(MethodNode method, String lacked) {
        String error = Type.getInternalName(NoClassDefFoundError.class);
        method.instructions.clear();
        method.tryCatchBlocks.clear();
        method.localVariables = null;
        method.visibleLocalVariableAnnotations = null;
        method.invisibleLocalVariableAnnotations = null;
        method.visitTypeInsn(Opcodes.NEW, error);
        method.visitInsn(Opcodes.DUP);
        method.visitLdcInsn(lacked);
        method.visitMethodInsn(Opcodes.INVOKESPECIAL, error, "<init>", "(Ljava/lang/String;)V", false);
        method.visitInsn(Opcodes.ATHROW);
        method.maxStack = 3;
    }

    private static boolean has(ClassPath path, String owner, String member) {
        return path.read(owner + ".class")
                .filter(bytes -> {
                    ClassNode type = new ClassNode();
                    Classes.reader(bytes).accept(type, ClassReader.SKIP_CODE);
                    return member.isEmpty()
                            || type.methods.stream().anyMatch(method -> member.equals(method.name + method.desc))
                            || type.fields.stream().anyMatch(field -> member.equals(field.name + field.desc))
                            || Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                    .anyMatch(parent -> has(path, parent, member));
                })
                .isPresent();
    }

    /** The libraries that supply what these classes need and the class path lacks, with the libraries that those need in turn. */
    public static List<Path> needed(Collection<byte[]> classes, List<Path> classPath, List<Path> libraries) {
        Map<String, Path> homes = new HashMap<>();
        libraries.forEach(library -> ClassPath.classFiles(library).forEach(file -> homes.putIfAbsent(file, library)));
        Set<Path> needed = new HashSet<>();
        try (ClassPath known = new ClassPath(classPath, Runtime.version());
                ClassPath more = new ClassPath(libraries, Runtime.version())) {
            for (Deque<byte[]> open = new ArrayDeque<>(classes); !open.isEmpty() && !homes.isEmpty(); ) {
                for (String file : classFilesUsedBy(open.remove())) {
                    Path home = homes.remove(file);
                    if (home != null && known.read(file).isEmpty()) {
                        needed.add(home);
                        more.read(file).ifPresent(open::add);
                    }
                }
            }
        }
        return libraries.stream().filter(needed::contains).toList();
    }
}
