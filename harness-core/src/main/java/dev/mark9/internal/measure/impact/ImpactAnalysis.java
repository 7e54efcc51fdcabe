package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.agent.AccessAgent;
import dev.mark9.internal.measure.count.MethodId;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the subjects of a comparison, and how each case touches them. Whatever is in doubt counts as touched. */
public final class ImpactAnalysis implements AutoCloseable {
    private final Settings settings;
    private final Workspace workspace;
    private final DataChange data;
    private final Subjects.Register register = new Subjects.Register();
    private final Map<List<Side>, Subjects> modules = new HashMap<>();
    private final List<Subjects> suites = new ArrayList<>();
    private final Map<String, Reach> reach = new LinkedHashMap<>();
    private final Map<Integer, Set<MethodId>> run = new HashMap<>();
    private @Nullable Path agent;

    /** Lets the first round of a case's counting be watched, and then says how the change touches it. */
    public interface Watch {
        List<String> jvmArgs(int side);

        Impact impact(Stream<MethodId> methodsRun, Stream<MethodId> runOnce, Work newer);
    }

    public ImpactAnalysis(Settings settings, Workspace workspace, DataChange data) {
        this.settings = settings;
        this.workspace = workspace;
        this.data = data;
    }

    /** Why anything that a case does may differ between its sides, as a clause; empty if only the subjects do. */
    public static Optional<String> whyAllDiffers(ComparisonGroup group) {
        Case older = group.cases().get(0);
        Case newer = group.cases().get(1);
        return !older.jvmArgs().equals(newer.jvmArgs())
                        || !(older.side().java().equals(newer.side().java())
                                || Jvms.isSame(older.side().java(), newer.side().java()))
                ? Optional.of("the JVMs or their arguments differ")
                : Set.copyOf(older.side().hints())
                                .equals(Set.copyOf(newer.side().hints()))
                        ? Optional.empty()
                        : Optional.of("the hints to the compiler differ");
    }

    /** Notes the subjects of a module. Those of all modules must be noted before any case is looked at. */
    public void add(Side older, Side newer) {
        of(older, newer);
    }

    /** Likewise for the sides of a suite of unit tests. What differs outside the shipped entries of their class paths is the tests' own, and no subject. */
    public TestImpact addOfTests(Side older, Side newer, List<Path> shipped) {
        ChangedFiles changed = new ChangedFiles(older, newer, List.of());
        changed.ignore(Stream.concat(older.classPath().stream(), newer.classPath().stream())
                .filter(entry -> !shipped.contains(entry))
                .toList());
        Subjects subjects = new Subjects(changed, data, register);
        suites.add(subjects);
        return new TestImpact(subjects, newer, this);
    }

    private Subjects of(Side older, Side newer) {
        return modules.computeIfAbsent(
                List.of(older.warmedUpWith(List.of()), newer.warmedUpWith(List.of())),
                key -> new Subjects(new ChangedFiles(older, newer, settings.workPaths()), data, register));
    }

    private Subjects of(ComparisonGroup group) {
        return of(group.cases().get(0).side(), group.cases().get(1).side());
    }

    public List<Subject> subjects() {
        return register.all();
    }

    /** Reads from the bytecode what each benchmark of these groups can reach, by its name. It starts no fork. */
    public Map<String, Reach> reach(List<ComparisonGroup> groups) {
        Function<ComparisonGroup, Definition> definition =
                group -> group.cases().get(1).definition();
        for (List<ComparisonGroup> ofClass : groups.stream()
                .collect(Collectors.groupingBy(
                        definition.andThen(Definition::className), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            Reach together = search(ofClass);
            Map<String, List<ComparisonGroup>> benchmarks = ofClass.stream()
                    .collect(Collectors.groupingBy(
                            definition.andThen(Definition::name), LinkedHashMap::new, Collectors.toList()));
            benchmarks.forEach((name, cases) ->
                    reach.put(name, together.isNone() || benchmarks.size() == 1 ? together : search(cases)));
        }
        return reach;
    }

    private Reach search(List<ComparisonGroup> groups) {
        List<Case> cases = groups.stream().map(group -> group.cases().get(1)).toList();
        Subjects subjects = of(groups.get(0));
        Reach found = new Reachability(subjects, owner(cases.get(0)))
                .fromStart(
                        List.copyOf(cases.stream()
                                .map(Case::definition)
                                .collect(Collectors.toMap(
                                        Definition::name, each -> each, (first, again) -> first, LinkedHashMap::new))
                                .values()),
                        cases.stream()
                                .flatMap(each -> Stream.concat(
                                        each.params().values().stream(),
                                        each.jvmArgs().stream()
                                                .map(argument -> argument.substring(argument.indexOf('=') + 1))))
                                .collect(Collectors.toCollection(TreeSet::new)));
        // An agent runs code that no benchmark calls.
        return cases.get(0).jvmArgs().stream().anyMatch(Side.LOADS_FILE.asMatchPredicate())
                ? new Reach(
                        found.subjects(),
                        subjects.all().stream()
                                .filter(each -> !found.subjects().contains(each))
                                .toList(),
                        found.distance())
                : found;
    }

    private static String owner(Case subject) {
        return subject.definition().calls().get(0).owner().replace('.', '/');
    }

    /** The impact on a case that could not be counted. */
    public Impact unseen(ComparisonGroup group) {
        return Impact.uncounted(
                group.key(),
                whyAllDiffers(group).orElse("what it loads could not be recorded"),
                reachOf(group).all());
    }

    /** Why a case's counts cannot be compared, if any of the methods that had no counters has changed. */
    public synchronized Optional<String> whyUncounted(ComparisonGroup group, Stream<MethodId> uncounted) {
        return of(group).whyUncounted(uncounted);
    }

    private Reach reachOf(ComparisonGroup group) {
        return Objects.requireNonNull(reach.get(group.key().benchmark()));
    }

    /** Any thread may call it, and what it returns. */
    public synchronized Watch watch(ComparisonGroup group) {
        List<AccessWatch> watches = List.of(newWatch(), newWatch());
        return new Watch() {
            @Override
            public List<String> jvmArgs(int side) {
                return watches.get(side).jvmArgs();
            }

            @Override
            public Impact impact(Stream<MethodId> methodsRun, Stream<MethodId> runOnce, Work newer) {
                return observed(group, watches, methodsRun, runOnce, newer);
            }
        };
    }

    private synchronized Impact observed(
            ComparisonGroup group,
            List<AccessWatch> watches,
            Stream<MethodId> methodsRun,
            Stream<MethodId> runOnce,
            Work work) {
        Subjects subjects = of(group);
        Case newer = group.cases().get(1);
        Map<Integer, Double> shares = shares(subjects, methodsRun, work);
        List<Accesses> sides = Stream.of(0, 1)
                .flatMap(side -> watches.get(side).read(group.cases().get(side).side(), subjects.changed).stream())
                .toList();
        Predicate<Predicate<Accesses>> either = test -> sides.stream().anyMatch(test);
        subjects.files.forEach((file, subject) -> {
            if (either.test(side -> side.includes(file))) {
                shares.putIfAbsent(subject, 0.0);
            }
        });
        List<Integer> shared = new ArrayList<>();
        subjects.dataFiles.forEach((file, subject) -> {
            if (either.test(side -> side.reads(file))) {
                shares.putIfAbsent(subject, 0.0);
                if (sides.get(0).files().contains(data.workTree().resolve(file))) {
                    shared.add(subject);
                }
            }
        });
        Optional<String> blind = sides.size() < 2
                ? Optional.of("what it loads could not be recorded")
                : either.test(Accesses::startsProcess)
                        ? Optional.of("it starts another process")
                        : sides.get(1)
                                .fileUnlike(sides.get(0))
                                .or(() -> sides.get(0).fileUnlike(sides.get(1)))
                                .map(file -> "the sides read different files, such as " + file);
        Set<Integer> mayRun = new LinkedHashSet<>(reachOf(group).all());
        if (blind.isEmpty()) {
            // What is in a class that was loaded may have run during the set-up.
            mayRun.retainAll(subjects.classes.entrySet().stream()
                    .filter(type -> either.test(side -> side.includes(type.getKey())))
                    .flatMap(type -> type.getValue().stream())
                    .collect(Collectors.toSet()));
            if (shares.isEmpty()) {
                mayRun.addAll(new Reachability(subjects, owner(newer))
                        .afterSetUp(
                                newer.definition(),
                                sides.stream()
                                        .flatMap(Accesses::classes)
                                        .collect(Collectors.toCollection(TreeSet::new)))
                        .subjects());
            }
        }
        List<Integer> atStart = runOnce.flatMap(method -> Stream.ofNullable(subjects.methods.get(method)))
                .distinct()
                .sorted()
                .toList();
        mayRun.addAll(atStart);
        mayRun.removeAll(shares.keySet());
        String reason = whyAllDiffers(group)
                .or(() -> shares.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(first -> (first.getValue() > 0 ? "it runs " : "it loads ") + register.name(first.getKey())
                                + ", which changed"))
                .or(() -> blind)
                .or(() -> mayRun.stream()
                        .findFirst()
                        .map(first -> "it can reach " + register.name(first) + ", which changed"))
                .orElse("");
        return new Impact(group.key(), reason, true, runs(shares), List.copyOf(mayRun), shared, 0).withAtStart(atStart);
    }

    /** The part of a case's bytecodes that each subject has, with what it calls. */
    private Map<Integer, Double> shares(Subjects subjects, Stream<MethodId> methodsRun, Work work) {
        Map<String, Double> byName = new HashMap<>();
        work.methods()
                .forEach(method ->
                        byName.put(method.method(), Math.min(1, method.inclusive() / Math.max(1, work.bytecodes()))));
        Map<Integer, Double> shares = new TreeMap<>();
        noteRun(subjects, methodsRun)
                .forEach(
                        (method, subject) -> shares.merge(subject, byName.getOrDefault(method.name(), 0.0), Math::max));
        return shares;
    }

    /** Notes that some methods have run, and gives the changed ones with their subjects. */
    Map<MethodId, Integer> noteRun(Subjects subjects, Stream<MethodId> methodsRun) {
        Map<MethodId, Integer> changed = new HashMap<>();
        methodsRun.forEach(method -> changed.compute(method, (key, earlier) -> subjects.methods.get(method)));
        changed.forEach((method, subject) ->
                run.computeIfAbsent(subject, key -> new HashSet<>()).add(method));
        return changed;
    }

    Subject.Kind kind(int subject) {
        return register.kind(subject);
    }

    AccessWatch newWatch() {
        return new AccessWatch(workspace, agent());
    }

    List<Impact.Run> runs(Map<Integer, Double> shares) {
        return shares.entrySet().stream()
                .map(each -> new Impact.Run(
                        each.getKey(),
                        each.getValue(),
                        run.getOrDefault(each.getKey(), Set.of()).size()))
                .toList();
    }

    private Path agent() {
        try {
            agent = agent == null ? workspace.agentJar(AccessAgent.class) : agent;
            return agent;
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }

    @Override
    public void close() {
        modules.values().forEach(Subjects::close);
        suites.forEach(Subjects::close);
    }
}
