package dev.mark9.corpus;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes harmless edits that move code, for tools/gate.py: every class gains a method, has its methods in the reverse order,
 * and has its private ones renamed. Its arguments are jars and folders of classes, which it changes in place.
 */
public final class Mover {
    /** Serialisation finds these by name. */
    private static final Pattern LOOKED_UP = Pattern.compile("<.*|(read|write)(Object|Resolve|Replace).*|\\$.*");

    private Mover() {}

    public static void main(String[] args) throws IOException {
        for (String argument : args) {
            if (Files.isDirectory(Path.of(argument))) {
                move(Path.of(argument));
            } else {
                try (FileSystem jar = FileSystems.newFileSystem(Path.of(argument))) {
                    move(jar.getPath("/"));
                }
            }
        }
    }

    private static void move(Path root) throws IOException {
        Map<Path, ClassNode> classes = new LinkedHashMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(each -> each.toString().matches(".*(?<!-info)\\.class"))
                    .toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                classes.put(file, type);
            }
        }
        Set<String> renamed = renamable(classes.values());
        for (Map.Entry<Path, ClassNode> entry : classes.entrySet()) {
            Files.write(entry.getKey(), edited(entry.getValue(), renamed));
        }
    }

    /** The private methods that only plain calls name. */
    private static Set<String> renamable(Collection<ClassNode> classes) {
        Set<String> found = new HashSet<>();
        Set<String> kept = new HashSet<>();
        for (ClassNode type : classes) {
            for (MethodNode method : type.methods) {
                boolean free = (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_NATIVE)) == Opcodes.ACC_PRIVATE
                        && !LOOKED_UP.matcher(method.name).matches();
                (free ? found : kept).add(type.name + method.name + method.desc);
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction instanceof InvokeDynamicInsnNode site) {
                        Stream.of(site.bsmArgs)
                                .filter(Handle.class::isInstance)
                                .map(Handle.class::cast)
                                .forEach(handle -> kept.add(handle.getOwner() + handle.getName() + handle.getDesc()));
                    }
                }
            }
        }
        found.removeAll(kept);
        return found;
    }

    private static byte[] edited(ClassNode type, Set<String> renamed) {
        for (MethodNode method : type.methods) {
            method.name += renamed.contains(type.name + method.name + method.desc) ? "Renamed" : "";
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call
                        && renamed.contains(call.owner + call.name + call.desc)) {
                    call.name += "Renamed";
                }
            }
        }
        if ((type.access & Opcodes.ACC_INTERFACE) == 0) {
            MethodNode added = new MethodNode(Opcodes.ACC_STATIC, "addedAndUnused", "()V", null, null);
            added.instructions.add(new InsnNode(Opcodes.RETURN));
            type.methods.add(added);
        }
        Collections.reverse(type.methods);
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
