package dev.mark9.internal.measure.impact;

import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.agent.AccessAgent;
import dev.mark9.internal.measure.count.MethodId;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Finds the cases of a comparison that a change cannot touch. Whatever is in doubt counts as touched. */
public final class ImpactAnalysis implements AutoCloseable {
    /** The reason of a case whose forks failed under the agents. */
    public static final String UNWATCHED = "what it loads could not be recorded";

    private final Settings settings;
    private final Workspace workspace;
    private final Set<Path> checkoutFiles;
    private final Map<List<Side>, Sides> sides = new HashMap<>();
    private final Set<MethodId> run = ConcurrentHashMap.newKeySet();
    private @Nullable Path agent;

    /** What the cases of one module share. */
    private record Sides(ChangedFiles changed, Map<String, Optional<ClassNode>> classes) {}

    /**
     * Prepares the analysis.
     *
     * @param checkoutFiles files outside the class path that are known to differ between the two builds
     */
    public ImpactAnalysis(Settings settings, Workspace workspace, Set<Path> checkoutFiles) {
        this.settings = settings;
        this.workspace = workspace;
        this.checkoutFiles = checkoutFiles;
    }

    /**
     * Looks at one case. If its code does not settle the matter, it watches the first round of the counting.
     *
     * @throws WorkCounter.Failed if that round fails
     */
    public Impact of(ComparisonGroup group, WorkCounter.Counting counting) throws WorkCounter.Failed {
        return new Impact(
                group.key(), reason(group.cases().get(0), group.cases().get(1), counting));
    }

    private String reason(Case older, Case newer, WorkCounter.Counting counting) throws WorkCounter.Failed {
        if (!Jvms.isSame(older.side().java(), newer.side().java())
                || !older.jvmArgs().equals(newer.jvmArgs())) {
            return "the JVMs or their arguments differ";
        } else if (!Set.copyOf(older.side().hints())
                .equals(Set.copyOf(newer.side().hints()))) {
            return "the hints to the compiler differ";
        }
        Sides both = sides(older, newer);
        String plain = reach(both, newer, Set.of());
        if (!plain.isEmpty()) {
            return plain;
        }
        AccessWatch ofOlder = new AccessWatch(workspace, agent());
        AccessWatch ofNewer = new AccessWatch(workspace, agent());
        counting.round(ofOlder.jvmArgs(), ofNewer.jvmArgs());
        Optional<Accesses> before = ofOlder.read(older.side(), both.changed);
        Optional<Accesses> after = ofNewer.read(newer.side(), both.changed);
        if (before.isEmpty() || after.isEmpty()) {
            return UNWATCHED;
        }
        return observed(both.changed, before.get(), after.get())
                .orElseGet(() -> reach(
                        both,
                        newer,
                        Stream.concat(before.get().classes(), after.get().classes())
                                .collect(Collectors.toCollection(TreeSet::new))));
    }

    private Sides sides(Case older, Case newer) {
        return sides.computeIfAbsent(
                List.of(older.side(), newer.side()),
                key -> new Sides(new ChangedFiles(older.side(), newer.side(), settings.workPaths()), new HashMap<>()));
    }

    /** Notes the methods that a case has run. Any thread may call it. */
    public void ran(WorkCounter.Counting counting) {
        counting.methodsRun().forEach(run::add);
    }

    /** The methods that differ between the sides of a plan. A name counts as run if all its changed overloads were. */
    public List<Coverage.Method> changedMethods(Plan plan) {
        Map<String, Boolean> changed = new TreeMap<>();
        plan.suite().forEach(group -> sides(group.cases().get(0), group.cases().get(1)));
        sides.values().stream()
                .flatMap(both -> both.changed.methods().stream())
                .forEach(method -> changed.merge(method.name(), run.contains(method), Boolean::logicalAnd));
        return changed.entrySet().stream()
                .map(each -> new Coverage.Method(each.getKey(), each.getValue()))
                .toList();
    }

    private Optional<String> observed(ChangedFiles changed, Accesses before, Accesses after) {
        if (before.startsProcess() || after.startsProcess()) {
            return Optional.of("it starts another process");
        }
        return changed.first(name -> before.includes(name) || after.includes(name))
                .map(name -> "it loads " + ClassPathContents.describe(name) + ", which changed")
                .or(() -> after.fileUnlike(before)
                        .or(() -> before.fileUnlike(after))
                        .map(file -> "the sides read different files, such as " + file))
                .or(() -> checkoutFiles.stream()
                        .filter(file ->
                                after.files().contains(file) || after.files().contains(file.getParent()))
                        .findFirst()
                        .map(file -> "it reads " + file + ", which changed; both sides read the work tree's copy"));
    }

    private String reach(Sides both, Case subject, Set<String> loaded) {
        Set<String> others = checkoutFiles.stream()
                .map(file -> file.toString().replace(File.separatorChar, '/'))
                .collect(Collectors.toSet());
        Optional<Path> own = both.changed.sharedJarOf(
                subject.definition().calls().get(0).owner().replace('.', '/'));
        return new Reachability(
                        name -> both.classes.computeIfAbsent(
                                name,
                                key -> both.changed.knows(key + ".class")
                                        ? both.changed.newClass(key)
                                        : Optional.empty()),
                        name -> both.changed
                                .sharedJarOf(name)
                                .filter(jar -> !own.equals(Optional.of(jar)))
                                .isPresent(),
                        both.changed,
                        others,
                        loaded)
                .from(subject.definition(), both.changed.jdkProviders().toList());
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
        sides.values().forEach(each -> each.changed.close());
    }
}
