package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.Explanation;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.measure.count.MethodId;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes and resources that differ between two sides, by their names on the class path. Debug information is no difference. */
public final class ChangedFiles implements AutoCloseable {
    private static final String CLASS = ".class";

    private final ClassPath older;
    private final ClassPath newer;
    private final ClassPathContents oldContents;
    private final ClassPathContents newContents;
    /** The files whose bytes differ, in order. Comparing a class's code takes long, so that is left until somebody asks. */
    private final Set<String> candidates = new TreeSet<>();

    private final Map<String, Boolean> changed = new ConcurrentHashMap<>();

    public ChangedFiles(Side oldSide, Side newSide, List<Path> workPaths) {
        older = new ClassPath(oldSide.classPath(), Jvms.release(oldSide.java()));
        newer = new ClassPath(newSide.classPath(), Jvms.release(newSide.java()));
        oldContents = ClassPathContents.of(oldSide.classPath(), Jvms.release(oldSide.java()), workPaths);
        newContents = ClassPathContents.of(newSide.classPath(), Jvms.release(newSide.java()), workPaths);
        oldContents.laterCopiesDifferingFrom(newContents).forEach(name -> changed.put(name, true));
        candidates.addAll(changed.keySet());
        candidates.addAll(oldContents.differingFrom(newContents));
    }

    private boolean hasSameCode(String file) {
        Optional<byte[]> before = older.read(file).flatMap(ChangedFiles::parse).map(ChangedFiles::bytes);
        Optional<byte[]> after = newer.read(file).flatMap(ChangedFiles::parse).map(ChangedFiles::bytes);
        return before.isPresent()
                && after.isPresent()
                && Arrays.equals(before.get(), after.get())
                && older.read(file)
                        .map(ChangedFiles::parameterNames)
                        .equals(newer.read(file).map(ChangedFiles::parameterNames));
    }

    /** ASM counts those of {@code javac -parameters} as debug information, but reflection reads them. */
    private static List<String> parameterNames(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
        return type.methods.stream()
                .flatMap(method -> Stream.ofNullable(method.parameters))
                .flatMap(List::stream)
                .map(parameter -> String.valueOf(parameter.name))
                .toList();
    }

    /** Empty if it is not a class file that ASM knows. */
    private static Optional<ClassNode> parse(byte[] bytes) {
        try {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
            return Optional.of(type);
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Written afresh, a class has its constants in the order of their use, whatever order the compiler chose. */
    private static byte[] bytes(ClassNode type) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** The names that {@link #contains} may be true of, in order. */
    Set<String> candidates() {
        return candidates;
    }

    boolean contains(String name) {
        return candidates.contains(name)
                && changed.computeIfAbsent(name, file -> !file.endsWith(CLASS) || !hasSameCode(file));
    }

    /** The first changed file of a kind. */
    Optional<String> first(Predicate<String> kind) {
        return candidates.stream().filter(kind).filter(this::contains).findFirst();
    }

    /** Whether either side's class path is known to have a file. */
    boolean knows(String name) {
        return oldContents.files().containsKey(name) || newContents.files().containsKey(name);
    }

    /** The jar that a class comes from on both sides; empty if each has its own, or if it is in a folder. */
    Optional<Path> sharedJarOf(String name) {
        return Optional.ofNullable(newContents.files().get(name + CLASS))
                .filter(entry -> entry.equals(oldContents.files().get(name + CLASS)))
                .map(ClassPathContents.Entry::origin)
                .filter(origin -> origin.toString().endsWith(".jar"));
    }

    /** The new side's class of this internal name. */
    Optional<ClassNode> newClass(String name) {
        return newer.read(name + CLASS).flatMap(ChangedFiles::parse);
    }

    /**
     * How the methods of one name compare between the sides.
     *
     * @param method {@code pkg.Class.name}
     */
    public Explanation.Bytecode bytecodeOf(String method) {
        String file = Labels.owner(method).replace('.', '/') + CLASS;
        if (!contains(file)) {
            return Explanation.Bytecode.SAME;
        }
        Set<ByteBuffer> before = overloads(older, file, Labels.method(method));
        Set<ByteBuffer> after = overloads(newer, file, Labels.method(method));
        return before.equals(after)
                ? Explanation.Bytecode.SAME
                : before.isEmpty() || after.isEmpty() ? Explanation.Bytecode.NEW : Explanation.Bytecode.CHANGED;
    }

    /** The methods with code that the new side has in another form, or alone. */
    public List<MethodId> methods() {
        return List.copyOf(candidates).parallelStream()
                .filter(file -> file.endsWith(CLASS))
                .flatMap(file -> {
                    Set<ByteBuffer> before =
                            methods(older, file).map(ChangedFiles::alone).collect(Collectors.toSet());
                    return methods(newer, file)
                            .filter(method -> method.instructions.size() > 0 && !before.contains(alone(method)))
                            .map(method -> new MethodId(
                                    ClassPathContents.describe(file) + "." + method.name, method.desc.hashCode()));
                })
                .toList();
    }

    private static Stream<MethodNode> methods(ClassPath path, String file) {
        return path.read(file).flatMap(ChangedFiles::parse).stream().flatMap(type -> type.methods.stream());
    }

    private static Set<ByteBuffer> overloads(ClassPath path, String file, String name) {
        return methods(path, file)
                .filter(method -> method.name.equals(name))
                .map(ChangedFiles::alone)
                .collect(Collectors.toSet());
    }

    /** A method as a class of its own. */
    private static ByteBuffer alone(MethodNode method) {
        ClassNode alone = new ClassNode();
        alone.visit(Opcodes.V17, 0, "Alone", null, "java/lang/Object", null);
        alone.methods.add(method);
        return ByteBuffer.wrap(bytes(alone));
    }

    /** The classes that provide one of the JDK's own services, by their internal names. The JDK loads those unasked. */
    Stream<String> jdkProviders() {
        return newContents.files().keySet().stream()
                .filter(file -> file.matches("META-INF/services/(java|javax|jdk|sun|com\\.sun|org\\.(w3c|xml))\\..*"))
                .filter(file -> !file.endsWith(".Processor"))
                .flatMap(file -> newer.read(file).stream())
                .flatMap(bytes -> new String(bytes, StandardCharsets.UTF_8).lines())
                .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
                .filter(name -> !name.isEmpty());
    }

    @Override
    public void close() {
        older.close();
        newer.close();
    }
}
