package dev.mark9.internal.define.discovery;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** What compiled classes need of a class path. */
public final class Linkage {
    private Linkage() {}

    /** A field or a method, or with no name the class itself. */
    private record Use(String owner, String member) {}

    private static Set<Use> uses(byte[] bytes) {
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
        Classes.reader(bytes).accept(new ClassRemapper(new ClassNode(), noting), ClassReader.SKIP_DEBUG);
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
