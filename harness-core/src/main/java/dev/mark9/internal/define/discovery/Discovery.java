package dev.mark9.internal.define.discovery;

import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Scans jars and folders for benchmarks. */
public final class Discovery {

    private static final List<String> ANNOTATION_PACKAGES = List.of("Ldev/mark9/", "Lorg/openjdk/jmh/annotations/");
    private static final int UTF8 = 1;

    private static final Pattern BENCHMARK_NAME = Pattern.compile("(?i)bench|jmh");
    private static final int NAMED = 3;
    private static final long SMALL_JAR_BYTES = 500_000;

    private final ClassPath path;
    private final Classes classes;
    private final FrontEnd jmh;
    private final Map<String, Outline> outlines = new LinkedHashMap<>();
    private final Map<String, Boolean> promising = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Set<String> notices = new LinkedHashSet<>();
    private final Map<String, Optional<String>> missingParents = new HashMap<>();

    /** The little that is kept of every class: enough to tell whether it is worth parsing. */
    private record Outline(
            String file,
            String name,
            List<String> parents,
            boolean annotated,
            boolean instantiable,
            boolean startsJmh) {}

    private Discovery(ClassPath path, Function<Classes, FrontEnd> jmh) {
        this.path = path;
        this.classes = new Classes(path);
        this.jmh = jmh.apply(classes);
    }

    /**
     * Finds the benchmarks of the targets.
     *
     * @param classPath the targets and everything else that their classes may need
     * @param release the version of the JVM that will run them
     * @param jmh makes the reader of JMH's annotations
     */
    public static Catalog scan(
            List<Path> targets, List<Path> classPath, Runtime.Version release, Function<Classes, FrontEnd> jmh) {
        try (ClassPath path = new ClassPath(classPath, release)) {
            Discovery discovery = new Discovery(path, jmh);
            targets.forEach(target -> ClassPath.scan(target, release, Discovery::outline)
                    .forEach(outline -> discovery.add(target, outline)));
            discovery.findOrphans();
            return discovery.read(
                    ClassPath.expand(classPath).stream()
                            .filter(entry -> targets.stream()
                                    .noneMatch(target ->
                                            target.toAbsolutePath().normalize().equals(entry)))
                            .toList(),
                    release);
        }
    }

    /** One without a name is corrupt. */
    private static Outline outline(String file, byte[] bytes) {
        try {
            ClassReader reader = Classes.reader(bytes);
            List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
            parents.add(Objects.requireNonNullElse(reader.getSuperName(), "java/lang/Object"));
            return new Outline(
                    file,
                    reader.getClassName(),
                    parents,
                    ANNOTATION_PACKAGES.stream().anyMatch(prefix -> mentions(reader, prefix)),
                    (reader.getAccess() & Opcodes.ACC_ABSTRACT) == 0,
                    mentions(reader, "org/openjdk/jmh/runner/Runner") && mentions(reader, "([Ljava/lang/String;)V"));
        } catch (RuntimeException e) {
            return new Outline(file, "", List.of(), false, false, false);
        }
    }

    private void add(Path target, Outline outline) {
        String file = outline.file();
        if (outline.name().isEmpty()) {
            // It may have held benchmarks, and leaving them out in silence would hide them from a gate.
            problems.add(new Problem(file.replace('/', '.'), file, "the class file is corrupt", "Rebuild " + target));
        } else if (file.equals(outline.name() + ".class")) {
            // What counts is the class that a fork will load, which an earlier entry of the class path may hold.
            boolean hidden = !path.origin(file)
                    .equals(Optional.of(target.toAbsolutePath().normalize()));
            outlines.computeIfAbsent(
                    outline.name(),
                    name -> hidden
                            ? path.read(file).map(bytes -> outline(file, bytes)).orElse(outline)
                            : outline);
        } else if (outline.annotated() && file.endsWith("/" + outline.name() + ".class")) {
            String root = file.substring(0, file.length() - outline.name().length() - "/.class".length());
            notices.add(
                    Files.isDirectory(target)
                            ? "Benchmarks in " + target.resolve(root)
                                    + " are not run unless that folder itself is given."
                            : target + " keeps its classes in " + root
                                    + (root.startsWith("BOOT-INF") ? ", as a Spring Boot jar does" : "")
                                    + ", where a JVM does not look. Unpack it with 'jar xf', and give the folder "
                                    + root + " with --cp '" + root.replaceFirst("[^/]*$", "lib/*") + "'.");
        }
    }

    /** A class whose base class is missing may inherit benchmarks. If it looks as if it does, leaving it out would hide them from a gate. */
    private void findOrphans() {
        Optional<Predicate<String>> listed = jmh.listedClasses(path);
        List<String> doubtful = new ArrayList<>();
        for (Outline outline : outlines.values()) {
            String name = outline.name().replace('/', '.').replace('$', '.');
            Optional<String> missing = outline.instantiable() && !jmh.isGenerated(outline.name())
                    ? missingParent(outline.name())
                    : Optional.empty();
            if (missing.isPresent()) {
                String parent = missing.get().replace('/', '.');
                boolean likely = isPromising(outline.name())
                        || listed.map(list -> list.test(name)).orElse(false)
                        || BENCHMARK_NAME
                                .matcher(parent + " " + name.substring(name.lastIndexOf('.') + 1))
                                .find();
                if (likely) {
                    problems.add(new Problem(
                            name + ".",
                            name,
                            "its supertype " + parent + " is not on the class path, so its benchmarks cannot be read",
                            "Add it with --cp"));
                }
                // JMH's own list is complete, and a shaded jar has many classes that need an optional library.
                if (likely || listed.isEmpty()) {
                    doubtful.add(name + " (needs " + parent + ")");
                }
            }
        }
        if (!doubtful.isEmpty()) {
            notices.add(
                    "Any benchmarks that these classes inherit are not found, because a supertype is not on the class path: "
                            + String.join(", ", doubtful.subList(0, Math.min(NAMED, doubtful.size())))
                            + (doubtful.size() > NAMED ? " and " + (doubtful.size() - NAMED) + " more." : "."));
        }
    }

    private Optional<String> missingParent(String name) {
        Optional<String> known = missingParents.putIfAbsent(name, Optional.empty());
        if (known != null) {
            return known;
        }
        Outline outline = outlines.get(name);
        Optional<String> missing = outline == null && !classes.exists(name)
                ? Optional.of(name)
                : Optional.ofNullable(outline)
                        .or(() -> name.startsWith("java/")
                                ? Optional.empty()
                                : path.find(name).map(bytes -> outline(name, bytes)))
                        .stream()
                        .flatMap(found -> found.parents().stream())
                        .flatMap(parent -> missingParent(parent).stream())
                        .findFirst();
        missingParents.put(name, missing);
        return missing;
    }

    /** Whether a class has a text that begins so. */
    private static boolean mentions(ClassReader reader, String prefix) {
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0
                    && reader.readByte(offset - 1) == UTF8
                    && reader.readUnsignedShort(offset) >= prefix.length()) {
                int matched = 0;
                while (matched < prefix.length() && reader.readByte(offset + 2 + matched) == prefix.charAt(matched)) {
                    matched++;
                }
                if (matched == prefix.length()) {
                    return true;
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

    private Catalog read(List<Path> libraries, Runtime.Version release) {
        List<ClassNode> types = outlines.keySet().stream()
                .filter(name -> !jmh.isGenerated(name) && isPromising(name))
                .sorted()
                .flatMap(name -> classes.find(name).stream())
                .toList();
        Set<String> extended = types.stream()
                .flatMap(type -> classes.lineage(type).stream().filter(parent -> !parent.name.equals(type.name)))
                .map(parent -> parent.name)
                .collect(Collectors.toSet());
        List<Definition> definitions = new ArrayList<>();
        Set<CompilerHint> hints = new LinkedHashSet<>();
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
            hints.addAll(jmh.commonHints());
            libraries.stream()
                    .filter(Discovery::mayHaveHints)
                    .flatMap(library -> ClassPath.scan(library, release, Discovery::outline).stream())
                    .filter(outline -> outline.annotated() && !isJmhsOwn(outline.name()))
                    .flatMap(outline -> classes.find(outline.name()).stream())
                    .forEach(type -> hints.addAll(jmh.hints(type)));
        }
        definitions.stream()
                .collect(Collectors.groupingBy(Definition::name, TreeMap::new, Collectors.counting()))
                .forEach((name, count) -> {
                    if (count > 1) {
                        problems.add(new Problem(
                                name, name, "it is a benchmark for both Mark9 and JMH", "Keep one @Benchmark"));
                    }
                });
        return new Catalog(
                definitions,
                problems,
                List.copyOf(hints),
                versions,
                List.copyOf(notices),
                outlines.values().stream()
                        .filter(outline -> outline.startsJmh() && !isJmhsOwn(outline.name()))
                        .map(outline -> outline.name().replace('/', '.'))
                        .sorted()
                        .toList());
    }

    private static boolean isJmhsOwn(String name) {
        return name.startsWith("org/openjdk/jmh/") && !name.startsWith("org/openjdk/jmh/samples/");
    }

    /** Reading every large library would take seconds, so such a jar is searched only if JMH's annotation processor has left hints in it. */
    private static boolean mayHaveHints(Path library) {
        try (ClassPath alone = new ClassPath(List.of(library), Runtime.version())) {
            return Files.isDirectory(library)
                    || library.toFile().length() < SMALL_JAR_BYTES
                    || alone.origin("META-INF/CompilerHints").isPresent();
        }
    }
}
