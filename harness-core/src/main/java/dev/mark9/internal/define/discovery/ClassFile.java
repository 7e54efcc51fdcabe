package dev.mark9.internal.define.discovery;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Single facts about a class file. */
public final class ClassFile {
    private static final int MAJOR_VERSION_AT = 6;
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

    private ClassFile() {}

    /** The release of Java that it was compiled for. */
    public static int release(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getShort(MAJOR_VERSION_AT) - MAJOR_VERSION_OF_JAVA_0;
    }

    /** The internal name of its superclass. */
    public static String superName(byte[] bytes) {
        return String.valueOf(Classes.reader(bytes).getSuperName());
    }

    /** The name of the file that it was compiled from, if it says. */
    public static Optional<String> sourceFile(byte[] bytes) {
        ClassNode type = new ClassNode();
        Classes.reader(bytes).accept(type, ClassReader.SKIP_CODE);
        return Optional.ofNullable(type.sourceFile);
    }

    /** The class with only what code in other source files can see of it; empty if that cannot name it. */
    public static Optional<byte[]> outline(byte[] bytes) {
        int hidden = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
        ClassNode type = new ClassNode();
        Classes.reader(bytes).accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        type.innerClasses.removeIf(inner -> !inner.name.equals(type.name));
        if (type.innerClasses.stream().anyMatch(self -> self.outerName == null || (self.access & hidden) != 0)) {
            return Optional.empty();
        }
        type.nestMembers = null;
        type.fields.removeIf(field -> (field.access & hidden) != 0);
        type.methods.removeIf(method -> (method.access & hidden) != 0 || method.name.equals("<clinit>"));
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return Optional.of(writer.toByteArray());
    }

    /** Written afresh, a class has its constants in the order of their use, whatever order the compiler chose. */
    public static byte[] bytes(ClassNode type) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** A method as a class of its own, so that it can be compared with another. */
    public static ByteBuffer alone(MethodNode method) {
        ClassNode alone = new ClassNode();
        alone.visit(Opcodes.V17, 0, "Alone", null, "java/lang/Object", null);
        alone.methods.add(method);
        return ByteBuffer.wrap(bytes(alone));
    }

    /**
     * A method's code, without its lines.
     *
     * @param isForOthers whether another class could call it, and not only to make an instance or to start a program
     */
    public record Method(ByteBuffer code, boolean isForOthers) {}

    /** A class's methods, but for those that have one of some annotations, and their lambdas. */
    public static List<Method> methodsWithout(Pattern annotations, byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
        List<String> annotated = type.methods.stream()
                .filter(method -> Stream.of(method.visibleAnnotations, method.invisibleAnnotations)
                        .filter(Objects::nonNull)
                        .flatMap(List::stream)
                        .anyMatch(annotation ->
                                annotations.matcher(annotation.desc).find()))
                .map(method -> method.name)
                .toList();
        return type.methods.stream()
                .filter(method -> annotated.stream()
                        .noneMatch(name -> method.name.equals(name) || method.name.startsWith("lambda$" + name + "$")))
                .map(method -> new Method(
                        alone(method),
                        (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) == 0
                                && !method.name.matches("<.*|main")))
                .toList();
    }

    /** The file and the line of the call at an index of a method's bytecode, such as {@code Shapes.java:12}; empty if the class does not say. */
    public static Optional<String> place(byte[] bytes, String method, int index) {
        Map<Label, Integer> offsets = new HashMap<>();
        ClassNode type = new ClassNode();
        new ClassReader(bytes) {
            @Override
            protected Label readLabel(int offset, Label[] labels) {
                labels[offset] = labels[offset] != null ? labels[offset] : new Label();
                offsets.put(labels[offset], offset);
                return labels[offset];
            }
        }.accept(type, ClassReader.SKIP_FRAMES);
        List<MethodNode> named = type.methods.stream()
                .filter(each -> each.name.equals(method) && (each.access & Opcodes.ACC_BRIDGE) == 0)
                .toList();
        Map<Object, Integer> ofNodes = new HashMap<>();
        offsets.forEach((label, offset) -> ofNodes.put(label.info, offset));
        return named.stream()
                .filter(each -> named.size() == 1 && type.sourceFile != null)
                .flatMap(each -> Stream.of(each.instructions.toArray()))
                .filter(LineNumberNode.class::isInstance)
                .map(LineNumberNode.class::cast)
                .filter(line -> ofNodes.getOrDefault(line.start, 0) <= index)
                .reduce((earlier, later) -> later)
                .map(line -> type.sourceFile + ":" + line.line);
    }
}
