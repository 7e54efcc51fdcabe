package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.measure.count.MethodId;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/** What differs between the two sides of one module, as subjects. Each is known by its place in a list that all modules share. */
final class Subjects implements AutoCloseable {
    private static final String CLASS = ".class";

    final ChangedFiles changed;
    final DataChange data;

    /** The subject that each changed method is, or is part of. */
    final Map<MethodId, Integer> methods = new HashMap<>();

    /** The same for the resources, and for the classes whose declarations differ, by their names on the class path. */
    final Map<String, Integer> files = new TreeMap<>();

    final Map<Path, Integer> dataFiles = new TreeMap<>();

    /** The subjects in each class file. */
    final Map<String, Set<Integer>> classes = new TreeMap<>();

    private final Function<String, Optional<String>> dependencies;
    private final Map<String, Optional<ClassNode>> parsed = new HashMap<>();

    /** The subjects of all modules. */
    static final class Register {
        private final Map<Object, Integer> places = new HashMap<>();
        private final List<Subject> subjects = new ArrayList<>();
        private final List<Set<MethodId>> methods = new ArrayList<>();

        private final Map<Integer, Subject.Outgrown> outgrown = new HashMap<>();

        private int place(Object key, Subject.Kind kind, String name) {
            return places.computeIfAbsent(List.of(kind, key), absent -> {
                subjects.add(new Subject(kind, name, 0));
                methods.add(new HashSet<>());
                return subjects.size() - 1;
            });
        }

        List<Subject> all() {
            return IntStream.range(0, subjects.size())
                    .mapToObj(i -> new Subject(
                            subjects.get(i).kind(),
                            subjects.get(i).name(),
                            methods.get(i).size(),
                            outgrown.get(i)))
                    .toList();
        }

        String name(int subject) {
            return subjects.get(subject).name();
        }

        Subject.Kind kind(int subject) {
            return subjects.get(subject).kind();
        }
    }

    Subjects(ChangedFiles changed, DataChange data, Register register) {
        this.changed = changed;
        this.data = data;
        dependencies = changed.dependencies();
        Map<String, ChangedFiles.ClassChange> ofClasses = List.copyOf(changed.candidates()).parallelStream()
                .filter(file -> file.endsWith(CLASS) && changed.contains(file))
                .collect(Collectors.toMap(file -> file, changed::changeOf));
        for (String file :
                changed.candidates().stream().filter(changed::contains).toList()) {
            Optional<Integer> dependency =
                    dependencies.apply(file).map(name -> register.place(name, Subject.Kind.DEPENDENCY, name));
            ChangedFiles.ClassChange change = ofClasses.get(file);
            Set<Integer> own = change == null ? new TreeSet<>() : classes.computeIfAbsent(file, key -> new TreeSet<>());
            if (change == null || change.declarations()) {
                int subject = dependency.orElseGet(() -> register.place(
                        file,
                        change == null ? Subject.Kind.RESOURCE : Subject.Kind.CLASS,
                        ClassPathContents.describe(file)));
                files.put(file, subject);
                own.add(subject);
            }
            for (MethodId method : change == null ? List.<MethodId>of() : change.methods()) {
                int subject = dependency.orElseGet(() -> register.place(
                        method,
                        method.name().endsWith(".<clinit>") ? Subject.Kind.INITIALISER : Subject.Kind.METHOD,
                        method.name()));
                register.methods.get(subject).add(method);
                methods.put(method, subject);
                if (dependency.isEmpty() && change != null && change.outgrown().containsKey(method)) {
                    register.outgrown.put(subject, change.outgrown().get(method));
                }
                own.add(subject);
            }
        }
        for (Path file : new TreeSet<>(data.files())) {
            dataFiles.put(
                    file,
                    register.place(file, Subject.Kind.FILE, file.toString().replace(File.separatorChar, '/')));
        }
    }

    /** The new side's class of this internal name. It is the same object each time. */
    Optional<ClassNode> newClass(String name) {
        return parsed.computeIfAbsent(
                name, key -> changed.knows(key + CLASS) ? changed.newClass(key) : Optional.empty());
    }

    /** Whether a class, by its internal name, is in a dependency that has changed. */
    boolean isOfDependency(String name) {
        return dependencies.apply(name + CLASS).isPresent();
    }

    Stream<Integer> inClasses() {
        return classes.values().stream().flatMap(Set::stream);
    }

    Optional<String> whyUncounted(Stream<MethodId> uncounted) {
        return uncounted
                .filter(methods::containsKey)
                .findFirst()
                .map(method -> Labels.brief(method.name()) + " has changed, and is too long to take counters");
    }

    Stream<Integer> inResources(Predicate<String> names) {
        return files.entrySet().stream()
                .filter(file -> !file.getKey().endsWith(CLASS) && names.test(file.getKey()))
                .map(Map.Entry::getValue);
    }

    List<Integer> all() {
        return Stream.of(inClasses(), files.values().stream(), dataFiles.values().stream())
                .flatMap(some -> some)
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        changed.close();
    }
}
