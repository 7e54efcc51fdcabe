package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.measure.count.MethodId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the subjects of one suite touch its tests. */
public final class TestImpact {
    /** A test has at least about so many bytecodes' worth of the clock's own time. */
    private static final double CLOCK_BYTECODES = 1000;

    private static final String INITIALISER = ".<clinit>";

    private final Subjects subjects;
    private final Side newer;
    private final ImpactAnalysis analysis;
    private final List<AccessWatch> watches = new ArrayList<>();

    /** The subjects that no count shows, by their top-level classes' names: declarations, and initialisers. Whatever runs any of that class may feel them. */
    private final Map<String, Set<Integer>> ofClasses = new HashMap<>();

    TestImpact(Subjects subjects, Side newer, ImpactAnalysis analysis) {
        this.subjects = subjects;
        this.newer = newer;
        this.analysis = analysis;
        BiConsumer<String, Integer> note = (type, subject) -> ofClasses
                .computeIfAbsent(topLevel(type), key -> new TreeSet<>())
                .add(subject);
        subjects.files.forEach((file, subject) -> note.accept(ClassPathContents.describe(file), subject));
        subjects.methods.forEach((method, subject) -> {
            if (method.name().endsWith(INITIALISER)) {
                note.accept(Labels.owner(method.name()), subject);
            }
        });
    }

    /** Whether nothing on the class path differs. */
    public boolean isEmpty() {
        return subjects.methods.isEmpty() && subjects.files.isEmpty();
    }

    /** Their names, each as {@code pkg.Class.name}. */
    public Set<String> changedMethods() {
        return subjects.methods.keySet().stream().map(MethodId::name).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The internal names of the changed classes of dependencies. */
    public Set<String> libraryClasses() {
        return subjects.classes.keySet().stream()
                .map(file -> file.substring(0, file.lastIndexOf('.')))
                .filter(subjects::isOfDependency)
                .collect(Collectors.toSet());
    }

    /** The arguments that let one more JVM of the new side show what it reads. */
    public List<String> watch() {
        if (ofClasses.isEmpty() && subjects.dataFiles.isEmpty()) {
            return List.of();
        }
        watches.add(analysis.newWatch());
        return watches.get(watches.size() - 1).jvmArgs();
    }

    /** The subjects without code of their own that those JVMs have read. If one could not be watched, it may have read any. */
    public Set<Integer> read() {
        List<Optional<Accesses>> jvms = watches.stream()
                .map(watch -> watch.read(newer, subjects.changed))
                .toList();
        Predicate<Predicate<Accesses>> any =
                test -> jvms.stream().anyMatch(jvm -> jvm.map(test::test).orElse(true));
        Set<Integer> read = new TreeSet<>();
        subjects.files.forEach((file, subject) -> {
            if (any.test(jvm -> jvm.includes(file))) {
                read.add(subject);
            }
        });
        subjects.methods.forEach((method, subject) -> {
            if (method.name().endsWith(INITIALISER)
                    && any.test(jvm -> jvm.includes(Labels.owner(method.name()).replace('.', '/') + ".class"))) {
                read.add(subject);
            }
        });
        subjects.dataFiles.forEach((file, subject) -> {
            if (any.test(jvm -> jvm.reads(file))) {
                read.add(subject);
            }
        });
        return read;
    }

    public Set<Integer> touchedBy(Stream<MethodId> run) {
        return run.flatMap(this::subjectsOf).collect(Collectors.toSet());
    }

    /** The changed methods among some, as subjects. */
    public Set<Integer> methodsAmong(Stream<MethodId> run) {
        return run.flatMap(method -> Stream.ofNullable(subjects.methods.get(method)))
                .collect(Collectors.toSet());
    }

    private Stream<Integer> subjectsOf(MethodId method) {
        return Stream.concat(
                Stream.ofNullable(subjects.methods.get(method)),
                ofClasses.isEmpty()
                        ? Stream.empty()
                        : ofClasses.getOrDefault(topLevel(Labels.owner(method.name())), Set.of()).stream());
    }

    /** The part of a test's work that is each subject's own, given each method's. That is where a cost would lie which counts do not show. */
    public Map<Integer, Double> shares(Map<MethodId, Long> own) {
        double all = CLOCK_BYTECODES
                + (double) own.values().stream().mapToLong(Long::longValue).sum();
        Map<Integer, Double> shares = new TreeMap<>();
        own.forEach((method, bytecodes) -> subjectsOf(method)
                .distinct()
                .forEach(subject -> shares.merge(subject, (double) bytecodes / all, Double::sum)));
        return shares;
    }

    public Optional<String> whyUncounted(Stream<MethodId> uncounted) {
        return subjects.whyUncounted(uncounted);
    }

    /** The subjects in those of some classes that have changed. */
    public Set<Integer> inClasses(Stream<String> names) {
        return names.flatMap(
                        name -> subjects.classes.getOrDefault(name.replace('.', '/') + ".class", Set.of()).stream())
                .collect(Collectors.toSet());
    }

    /** The impact on a test that has been seen to run. An initialiser is only something that it may run, unless it is timed with its start-up. */
    public Impact seen(CaseId id, Map<Integer, Double> shares, Stream<MethodId> run) {
        Collection<Integer> timed = analysis.noteRun(subjects, run).values();
        Map<Integer, Double> runs = new TreeMap<>(shares);
        runs.keySet()
                .removeIf(subject -> analysis.kind(subject) == Subject.Kind.INITIALISER && !timed.contains(subject));
        return new Impact(
                id,
                shares.isEmpty() ? "every case is measured" : "it is a test of the changed code",
                true,
                analysis.runs(runs),
                shares.keySet().stream()
                        .filter(subject -> !runs.containsKey(subject))
                        .toList(),
                List.of(),
                0);
    }

    /** What the code of a test that could not be counted, and the project's, lead to. */
    public List<Integer> reachedBy(String className, String test) {
        return new Reachability(subjects, className.replace('.', '/'))
                .fromTest(className, Labels.method(test))
                .subjects();
    }

    /** All that has changed on the class path. */
    public List<Integer> all() {
        return Stream.concat(subjects.inClasses(), subjects.files.values().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static String topLevel(String type) {
        int nested = type.indexOf('$');
        return nested < 0 ? type : type.substring(0, nested);
    }

    /** Whether a changed resource or file may be what an initialiser has read. */
    public boolean readsData() {
        return !subjects.dataFiles.isEmpty()
                || subjects.inResources(file -> true).findAny().isPresent();
    }
}
