package dev.mark9.internal.measure.check;

import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** One copy of the benchmarks' classes, which corrections change in place. */
final class BenchmarkClasses {
    private static final int HELPER_DEPTH = 2;

    private final ClassPath path;
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
    private final Map<MethodNode, Optional<Flow>> flows = new HashMap<>();

    BenchmarkClasses(ClassPath path) {
        this.path = path;
    }

    /** Empty if it is not on the class path, or is of a version that ASM does not know. */
    Optional<ClassNode> find(String internalName) {
        return classes.computeIfAbsent(
                internalName,
                name -> path.read(name + ".class").flatMap(bytes -> {
                    try {
                        ClassNode type = new ClassNode();
                        new ClassReader(bytes).accept(type, 0);
                        return Optional.of(type);
                    } catch (IllegalArgumentException e) {
                        return Optional.empty();
                    }
                }));
    }

    /** The benchmark's own method or methods. */
    List<Flow> bodies(Case subject) {
        return subject.definition().calls().stream()
                .flatMap(call -> flow(call.owner().replace('.', '/'), call.method(), call.descriptor()).stream())
                .toList();
    }

    /** Those, and the helpers that they call in the same source file. */
    List<Flow> withHelpers(Case subject) {
        Set<Flow> all = new LinkedHashSet<>(bodies(subject));
        for (int depth = 0; depth < HELPER_DEPTH; depth++) {
            for (Flow caller : List.copyOf(all)) {
                for (AbstractInsnNode each : caller.instructions) {
                    if (each instanceof MethodInsnNode call
                            && !call.name.equals("<init>")
                            && topLevel(call.owner).equals(topLevel(caller.owner.name))) {
                        flow(call.owner, call.name, call.desc).ifPresent(all::add);
                    }
                }
            }
        }
        return List.copyOf(all);
    }

    private static String topLevel(String name) {
        return name.replaceFirst("\\$[^/]*$", "");
    }

    private Optional<Flow> flow(String owner, String name, String descriptor) {
        return find(owner)
                .flatMap(type -> type.methods.stream()
                        .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                        .findFirst()
                        .flatMap(found -> flows.computeIfAbsent(found, method -> {
                            try {
                                return Optional.of(new Flow(type, method));
                            } catch (AnalyzerException e) {
                                return Optional.empty(); // the JVM will refuse it too, and say why
                            }
                        })));
    }

    /** Makes the corrections, each once, and writes their classes into a folder. */
    static void correct(List<Site> sites, Path folder) throws IOException {
        Set<AbstractInsnNode> done = new HashSet<>();
        sites.stream()
                .filter(site -> done.add(site.after()))
                .forEach(site -> site.flow().method.instructions.insert(site.after(), site.correction()));
        for (ClassNode type :
                sites.stream().map(site -> site.flow().owner).distinct().toList()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Path file = folder.resolve(type.name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, writer.toByteArray());
        }
    }
}
