package dev.mark9.internal.define.discovery;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The annotations on a class, method or field, by their classes' names. */
public final class Annotated {
    private final List<AnnotationNode> annotations;

    private final int ofMethods;

    private Annotated(@Nullable List<AnnotationNode> annotations) {
        this(annotations, 0);
    }

    private Annotated(@Nullable List<AnnotationNode> annotations, int ofMethods) {
        this.ofMethods = ofMethods;
        this.annotations = annotations == null ? List.of() : annotations;
    }

    public static Annotated on(ClassNode type) {
        return new Annotated(type.visibleAnnotations);
    }

    public static Annotated on(MethodNode method) {
        return new Annotated(method.visibleAnnotations);
    }

    public static Annotated on(FieldNode field) {
        return new Annotated(field.visibleAnnotations);
    }

    /** Methods' annotations, then their class's, then each supertype's: the nearest one that says something wins. */
    public static Annotated around(List<MethodNode> methods, List<ClassNode> lineage) {
        List<AnnotationNode> all = new ArrayList<>();
        methods.forEach(method -> all.addAll(on(method).annotations));
        int ofMethods = all.size();
        for (int i = lineage.size() - 1; i >= 0; i--) {
            all.addAll(on(lineage.get(i)).annotations);
        }
        return new Annotated(all, ofMethods);
    }

    /** Without the methods' own. */
    Annotated ofClasses() {
        return new Annotated(annotations.subList(ofMethods, annotations.size()));
    }

    /** One at a time, nearest first. */
    public Stream<Annotated> each() {
        return annotations.stream().map(node -> new Annotated(List.of(node)));
    }

    static String descriptor(String annotation) {
        return "L" + annotation.replace('.', '/') + ";";
    }

    public boolean has(String annotation) {
        String descriptor = descriptor(annotation);
        return annotations.stream().anyMatch(node -> node.desc.equals(descriptor));
    }

    /** Each explicit value of an attribute, nearest first, as the texts of its elements. Enums give their names. */
    public Stream<List<String>> all(String annotation, String attribute) {
        String descriptor = descriptor(annotation);
        return annotations.stream()
                .filter(node -> node.desc.equals(descriptor) && node.values != null)
                .flatMap(node -> IntStream.range(0, node.values.size() / 2)
                        .filter(i -> node.values.get(2 * i).equals(attribute))
                        .mapToObj(i -> texts(node.values.get(2 * i + 1))));
    }

    public List<String> list(String annotation, String attribute) {
        return all(annotation, attribute).findFirst().orElse(List.of());
    }

    public Optional<String> text(String annotation, String attribute) {
        return list(annotation, attribute).stream().findFirst();
    }

    private static List<String> texts(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().flatMap(element -> texts(element).stream()).toList();
        } else if (value instanceof int[] numbers) {
            return Arrays.stream(numbers).mapToObj(Integer::toString).toList();
        }
        return List.of(value instanceof String[] constant ? constant[1] : value.toString());
    }
}
