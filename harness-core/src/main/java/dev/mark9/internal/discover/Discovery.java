package dev.mark9.internal.discover;

import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.Hint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Scans jars and folders for benchmarks. */
public final class Discovery {
    private static final List<String> ANNOTATION_PACKAGES = List.of("Ldev/mark9/", "Lorg/openjdk/jmh/annotations/");
    private static final int UTF8 = 1;

    private final Classes classes;
    private final JmhFrontEnd jmh;
    private final Map<String, Outline> outlines = new LinkedHashMap<>();
    private final Map<String, Boolean> promising = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    /** The little that is kept of every class: enough to tell whether it is worth parsing. */
    private record Outline(String file, String name, List<String> parents, boolean annotated) {}

    private Discovery(Classes classes, Map<String, List<String>> jmhOverrides) {
        this.classes = classes;
        this.jmh = new JmhFrontEnd(classes, jmhOverrides);
    }

    /**
     * Finds the benchmarks of the targets.
     *
     * @param classPath the targets and everything else that their classes may need
     * @param jmhOverrides values for the attributes of JMH's annotations, by names such as {@code Warmup.time}
     */
    public static Catalog scan(List<Path> targets, List<Path> classPath, Map<String, List<String>> jmhOverrides) {
        try (ClassPath path = new ClassPath(classPath)) {
            Discovery discovery = new Discovery(new Classes(path), jmhOverrides);
            targets.forEach(target ->
                    ClassPath.scan(target, Discovery::outline).forEach(outline -> discovery.add(target, outline)));
            return discovery.read();
        }
    }

    /** One without a name is corrupt. */
    private static Outline outline(String file, byte[] bytes) {
        try {
            ClassReader reader = Classes.reader(bytes);
            List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
            parents.add(Objects.requireNonNullElse(reader.getSuperName(), "java/lang/Object"));
            return new Outline(file, reader.getClassName(), parents, mentionsAnnotations(reader));
        } catch (RuntimeException e) {
            return new Outline(file, "", List.of(), false);
        }
    }

    private void add(Path target, Outline outline) {
        String file = outline.file();
        if (outline.name().isEmpty()) {
            // It may have held benchmarks, and leaving them out in silence would hide them from a gate.
            problems.add(new Problem(file.replace('/', '.'), file, "the class file is corrupt", "Rebuild " + target));
        } else if (file.equals(outline.name() + ".class")) {
            outlines.putIfAbsent(outline.name(), outline);
        }
    }

    private static boolean mentionsAnnotations(ClassReader reader) {
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == UTF8 && reader.readByte(offset + 2) == 'L') {
                for (String prefix : ANNOTATION_PACKAGES) {
                    int matched = 0;
                    int length = Math.min(prefix.length(), reader.readUnsignedShort(offset));
                    while (matched < length && reader.readByte(offset + 2 + matched) == prefix.charAt(matched)) {
                        matched++;
                    }
                    if (matched == prefix.length()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether the class or a supertype mentions an annotation of ours. */
    private boolean isPromising(String name) {
        if (name.startsWith("java/")) {
            return false;
        }
        Boolean known = promising.putIfAbsent(name, false);
        if (known != null) {
            return known;
        }
        Outline outline = outlines.get(name);
        boolean result = outline != null
                ? outline.annotated() || outline.parents().stream().anyMatch(this::isPromising)
                : classes.find(name).filter(this::hasAnnotatedMethods).isPresent();
        promising.put(name, result);
        return result;
    }

    private boolean hasAnnotatedMethods(ClassNode type) {
        return frontEnds().stream()
                .anyMatch(
                        frontEnd -> !classes.annotated(type, frontEnd.marker()).isEmpty());
    }

    private List<FrontEnd> frontEnds() {
        return List.of(new Mark9FrontEnd(classes), jmh);
    }

    private Catalog read() {
        List<ClassNode> types = outlines.keySet().stream()
                .filter(name -> !name.contains("jmh_generated/") && isPromising(name))
                .sorted()
                .flatMap(name -> classes.find(name).stream())
                .toList();
        Set<String> extended = types.stream()
                .flatMap(type -> classes.lineage(type).stream().filter(parent -> !parent.name.equals(type.name)))
                .map(parent -> parent.name)
                .collect(Collectors.toSet());
        List<Definition> definitions = new ArrayList<>();
        Set<Hint> hints = new LinkedHashSet<>();
        Map<String, Integer> versions = new HashMap<>();
        for (FrontEnd frontEnd : frontEnds()) {
            for (ClassNode type : types) {
                classes.lineage(type).forEach(each -> hints.addAll(frontEnd.hints(each)));
                boolean template = (type.access & Opcodes.ACC_ABSTRACT) != 0 && extended.contains(type.name);
                if (!template && type.outerClass == null) {
                    List<Definition> found = frontEnd.read(type, problems);
                    found.forEach(definition -> versions.put(definition.name(), type.version));
                    definitions.addAll(found);
                }
            }
        }
        if (definitions.stream()
                .anyMatch(definition -> definition.traits().jmh().isPresent())) {
            hints.addAll(jmh.blackholeHints());
        }
        definitions.stream()
                .collect(Collectors.groupingBy(Definition::name, TreeMap::new, Collectors.counting()))
                .forEach((name, count) -> {
                    if (count > 1) {
                        problems.add(new Problem(
                                name, name, "it is a benchmark for both Mark9 and JMH", "Keep one @Benchmark"));
                    }
                });
        return new Catalog(definitions, problems, List.copyOf(hints), versions);
    }
}
