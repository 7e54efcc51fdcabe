package dev.mark9.internal.measure.impact;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads what a class and its members declare: their annotations, and the classes that they name. */
final class Declarations {
    private static final Pattern CLASS_IN_SIGNATURE = Pattern.compile("(?<=^|[(\\[;<>)+*:BCDFIJSZ-])L([^;<]+)");

    private Declarations() {}

    static boolean isBenchmark(MethodNode method) {
        return isAnnotated(method, ".*/Benchmark;");
    }

    static boolean isAnnotated(MethodNode method, String descriptor) {
        return (method.visibleAnnotations != null || method.invisibleAnnotations != null)
                && Stream.of(method.visibleAnnotations, method.invisibleAnnotations)
                        .filter(Objects::nonNull)
                        .flatMap(List::stream)
                        .anyMatch(annotation -> annotation.desc.matches(descriptor));
    }

    static Stream<String> parents(ClassNode type) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream());
    }

    /** The classes that reflection can find from a class: in its annotations and its members', and among its permitted subclasses. */
    static Stream<String> namedForReflection(ClassNode type) {
        Stream<AnnotationNode> annotations = Stream.of(
                        Stream.ofNullable(type.visibleAnnotations),
                        type.fields.stream().flatMap(field -> Stream.ofNullable(field.visibleAnnotations)),
                        type.methods.stream()
                                .filter(method -> !isBenchmark(method))
                                .flatMap(method -> Stream.ofNullable(method.visibleAnnotations)))
                .flatMap(lists -> lists)
                .flatMap(List::stream);
        return Stream.concat(
                annotations.flatMap(Declarations::classesIn),
                Stream.ofNullable(type.permittedSubclasses).flatMap(List::stream));
    }

    /** The classes in the declarations of a class and of its members, with their type arguments, and its nested classes. */
    static Stream<String> typesOfMembers(ClassNode type) {
        return Stream.concat(
                Stream.of(
                                Stream.of(type.signature),
                                type.fields.stream().flatMap(field -> Stream.of(field.desc, field.signature)),
                                type.methods.stream().flatMap(method -> Stream.of(method.desc, method.signature)))
                        .flatMap(some -> some)
                        .filter(Objects::nonNull)
                        .flatMap(text ->
                                CLASS_IN_SIGNATURE.matcher(text).results().map(name -> name.group(1))),
                type.innerClasses.stream()
                        .filter(inner -> type.name.equals(inner.outerName))
                        .map(inner -> inner.name));
    }

    static Stream<String> classesIn(Object value) {
        return value instanceof Type type
                ? Stream.of((type.getSort() == Type.ARRAY ? type.getElementType() : type).getInternalName())
                : value instanceof AnnotationNode annotation
                        ? Stream.ofNullable(annotation.values).flatMap(Declarations::classesIn)
                        : value instanceof List<?> values
                                ? values.stream().flatMap(Declarations::classesIn)
                                : Stream.empty();
    }
}
