package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.Explanation;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.define.discovery.ClassFile;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.discovery.Library;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.measure.count.MethodId;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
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
    private final List<String> jdkProviders;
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
        jdkProviders = findJdkProviders();
    }

    private boolean hasSameCode(String file) {
        Optional<byte[]> before = older.read(file).flatMap(ChangedFiles::parse).map(ClassFile::bytes);
        Optional<byte[]> after = newer.read(file).flatMap(ChangedFiles::parse).map(ClassFile::bytes);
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

    /** The names that {@link #contains} may be true of, in order. */
    Set<String> candidates() {
        return candidates;
    }

    boolean contains(String name) {
        return candidates.contains(name)
                && changed.computeIfAbsent(name, file -> !file.endsWith(CLASS) || !hasSameCode(file));
    }

    /** Takes the files that come from some entries of the class paths for unchanged. */
    void ignore(List<Path> entries) {
        candidates.removeIf(name -> Stream.of(oldContents, newContents)
                .flatMap(side -> Stream.ofNullable(side.files().get(name)))
                .allMatch(file -> entries.contains(file.origin())));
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

    /**
     * How one class differs.
     *
     * @param methods those with code that the new side has in another form, or alone
     * @param declarations whether anything else differs that unchanged code could feel
     * @param outgrown those that have passed one of the JIT's limits
     */
    record ClassChange(List<MethodId> methods, boolean declarations, Map<MethodId, Subject.Outgrown> outgrown) {}

    ClassChange changeOf(String file) {
        Optional<ClassNode> before = older.read(file).flatMap(ChangedFiles::parse);
        Optional<ClassNode> after = newer.read(file).flatMap(ChangedFiles::parse);
        Set<ByteBuffer> had = before.stream()
                .flatMap(type -> type.methods.stream())
                .map(ClassFile::alone)
                .collect(Collectors.toSet());
        List<MethodId> methods = after.stream()
                .flatMap(type -> type.methods.stream())
                .filter(method -> method.instructions.size() > 0 && !had.contains(ClassFile.alone(method)))
                .map(method ->
                        new MethodId(ClassPathContents.describe(file) + "." + method.name, method.desc.hashCode()))
                .toList();
        return new ClassChange(
                methods,
                methods.isEmpty()
                        || before.isEmpty()
                        || after.isEmpty()
                        || hasLostMethod(before.get(), after.get())
                        || !Arrays.equals(declarations(before.get()), declarations(after.get())),
                before.isEmpty() || after.isEmpty() ? Map.of() : outgrown(file));
    }

    private Map<MethodId, Subject.Outgrown> outgrown(String file) {
        Map<MethodId, Integer> before = lengths(older, file);
        Map<MethodId, Subject.Outgrown> outgrown = new HashMap<>();
        lengths(newer, file)
                .forEach((method, length) -> Subject.Outgrown.of(before.getOrDefault(method, length), length)
                        .filter(any -> !method.name().endsWith(".<clinit>"))
                        .ifPresent(each -> outgrown.put(method, each)));
        return outgrown;
    }

    /** The bytes of each method's code, up to the first of its last instruction, which is nearly always a return. */
    private static Map<MethodId, Integer> lengths(ClassPath path, String file) {
        Map<MethodId, Integer> lengths = new HashMap<>();
        Deque<MethodId> reading = new ArrayDeque<>();
        new ClassReader(path.read(file).orElseThrow()) {
            @Override
            protected void readBytecodeInstructionOffset(int offset) {
                lengths.put(reading.getLast(), offset + 1);
            }
        }.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] thrown) {
                        reading.add(new MethodId(ClassPathContents.describe(file) + "." + name, descriptor.hashCode()));
                        return new MethodVisitor(api) {};
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return lengths;
    }

    /** Whether a call that has not changed may now go to an inherited method, or a class is no longer initialised. */
    private static boolean hasLostMethod(ClassNode before, ClassNode after) {
        return before.methods.stream()
                .filter(method -> (method.access & Opcodes.ACC_PRIVATE) == 0)
                .anyMatch(method -> after.methods.stream()
                        .noneMatch(other -> other.name.equals(method.name) && other.desc.equals(method.desc)));
    }

    /** Strips a class of its code, and of the lists of its nested classes, which follow from that. */
    private static byte[] declarations(ClassNode type) {
        type.methods.removeIf(method -> method.instructions.size() > 0);
        type.innerClasses.clear();
        type.nestMembers = null;
        return ClassFile.bytes(type);
    }

    /** Says of a file which change of a dependency it belongs to. */
    Function<String, Optional<String>> dependencies() {
        return Library.changes(oldContents, newContents);
    }

    private static Stream<MethodNode> methods(ClassPath path, String file) {
        return path.read(file).flatMap(ChangedFiles::parse).stream().flatMap(type -> type.methods.stream());
    }

    private static Set<ByteBuffer> overloads(ClassPath path, String file, String name) {
        return methods(path, file)
                .filter(method -> method.name.equals(name))
                .map(ClassFile::alone)
                .collect(Collectors.toSet());
    }

    /** The classes that provide one of the JDK's own services, by their internal names. The JDK loads those unasked. */
    List<String> jdkProviders() {
        return jdkProviders;
    }

    private List<String> findJdkProviders() {
        return newContents.files().keySet().stream()
                .filter(file -> file.matches("META-INF/services/(java|javax|jdk|sun|com\\.sun|org\\.(w3c|xml))\\..*"))
                .filter(file -> !file.endsWith(".Processor"))
                .flatMap(file -> newer.read(file).stream())
                .flatMap(bytes -> new String(bytes, StandardCharsets.UTF_8).lines())
                .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    @Override
    public void close() {
        older.close();
        newer.close();
    }
}
