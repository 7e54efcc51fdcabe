package dev.mark9.internal.define.jmh;

import static dev.mark9.internal.define.jmh.JmhSettings.PACKAGE;

import dev.mark9.Level;
import dev.mark9.internal.define.discovery.Annotated;
import dev.mark9.internal.define.discovery.Calls;
import dev.mark9.internal.define.discovery.Classes;
import dev.mark9.internal.define.discovery.Instantiation;
import dev.mark9.internal.define.discovery.Parameters;
import dev.mark9.internal.define.discovery.ProblemCollector;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.state.BlockingContinuation;
import dev.mark9.internal.fork.worker.state.JmhObjects;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lays out the objects of one JMH benchmark method. A shared state has one object, and a thread's state has one for
 * every place that it is injected.
 */
final class JmhStates {
    private static final Set<String> INFRA = Set.of(
            JmhObjects.BLACKHOLE,
            JmhObjects.CONTROL,
            JmhObjects.BENCHMARK_PARAMS,
            JmhObjects.ITERATION_PARAMS,
            JmhObjects.THREAD_PARAMS);
    private static final String COUNTER = "(" + Calls.NUMERIC + "|Ljava/lang/(Byte|Short|Integer|Long|Float|Double);)";
    private static final Map<String, Level> LEVELS =
            Map.of("Trial", Level.FORK, "Iteration", Level.ROUND, "Invocation", Level.CALL);

    private final Classes classes;
    private final Parameters parameters;
    private final ProblemCollector faults;
    private final Map<String, Node> singles = new LinkedHashMap<>();
    private final Set<String> underway = new HashSet<>();

    /** An object; two are the same only if they are identical. Its slot has no fixtures until all have their places. */
    private static final class Node {
        final Job.Slot slot;
        final List<Fixture> fixtures = new ArrayList<>();
        final List<Node> needs = new ArrayList<>();

        Node(Job.Slot slot) {
            this.slot = slot;
        }
    }

    private record Fixture(Classes.Member member, boolean setup, List<Node> arguments) {}

    JmhStates(Classes classes, Parameters parameters, ProblemCollector faults) {
        this.classes = classes;
        this.parameters = parameters;
        this.faults = faults;
    }

    Call call(ClassNode type, Classes.Member member) {
        List<Node> arguments = arguments(member);
        // The class of a Kotlin file's functions has no constructor, and needs none.
        Node host = state(
                type,
                !member.is(Opcodes.ACC_STATIC)
                        || type.methods.stream().anyMatch(method -> method.name.equals("<init>")));
        // Set-up goes from the deepest dependencies to the benchmark's class, then through its arguments from the
        // right.
        Deque<Node> deepestFirst = new ArrayDeque<>();
        Set<Node> shallowestFirst = new LinkedHashSet<>();
        List<Node> depth = Stream.concat(arguments.stream(), Stream.of(host)).toList();
        while (!depth.isEmpty()) {
            depth.forEach(deepestFirst::addFirst);
            shallowestFirst.addAll(depth);
            depth = depth.stream().flatMap(node -> node.needs.stream()).toList();
        }
        List<Node> order = deepestFirst.stream().distinct().toList();
        return Calls.of(
                        classes,
                        type,
                        member,
                        order.stream().map(node -> slot(node, order)).toList(),
                        member.is(Opcodes.ACC_STATIC) ? Call.NONE : order.indexOf(host),
                        arguments.stream().map(order::indexOf).toList())
                .tornDown(shallowestFirst.stream().map(order::indexOf).toList());
    }

    private static Job.Slot slot(Node node, List<Node> order) {
        List<Job.Hook> hooks = node.fixtures.stream()
                .map(fixture -> {
                    MethodNode method = fixture.member().method();
                    Level level = Annotated.on(method)
                            .text(PACKAGE + (fixture.setup() ? "Setup" : "TearDown"), "value")
                            .map(LEVELS::get)
                            .orElse(Level.FORK);
                    return new Job.Hook(
                            level,
                            fixture.setup(),
                            Classes.binaryName(fixture.member().owner()),
                            method.name,
                            method.desc,
                            fixture.arguments().stream()
                                    .mapToInt(order::indexOf)
                                    .toArray());
                })
                .toList();
        return new Job.Slot(
                node.slot.kind(),
                node.slot.type(),
                node.slot.sharing(),
                node.slot.assignments(),
                hooks,
                node.slot.counters());
    }

    private List<Node> arguments(Classes.Member member) {
        List<Node> arguments = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(member.method().desc)) {
            String name = type.getClassName();
            Optional<ClassNode> found =
                    type.getSort() == Type.OBJECT ? classes.find(type.getInternalName()) : Optional.empty();
            if (found.isEmpty() && type.getSort() == Type.OBJECT) {
                faults.add(
                        member.label(),
                        name + " is not on the class path",
                        "Add " + (INFRA.contains(name) ? "jmh-core" : "it") + " with --cp");
            } else if (name.equals(BlockingContinuation.CONTINUATION)
                    && Annotated.on(member.method()).has(PACKAGE + "Benchmark")) {
                arguments.add(new Node(Job.Slot.of(Job.Kind.CONTINUATION, name)));
            } else if (INFRA.contains(name)) {
                arguments.add(singles.computeIfAbsent(name, key -> new Node(Job.Slot.of(Job.Kind.JMH, name))));
            } else if (found.isEmpty() || !around(found.get()).has(PACKAGE + "State")) {
                faults.add(
                        member.label(),
                        "it cannot take " + name + ", only @State classes and JMH's own objects",
                        "Make the value a field of a state");
            } else if (underway.contains(found.get().name)) {
                faults.add(name, "its fixtures need a state whose fixtures need it in turn", "Break the cycle");
            } else {
                arguments.add(state(found.get(), true));
            }
        }
        return arguments;
    }

    private Node state(ClassNode type, boolean constructed) {
        Job.Sharing sharing =
                switch (around(type).text(PACKAGE + "State", "value").orElse("")) {
                    case "Benchmark" -> Job.Sharing.ALL;
                    case "Group" -> Job.Sharing.GROUP;
                    default -> Job.Sharing.THREAD;
                };
        Node known = singles.get(type.name);
        if (known != null) {
            return known;
        }
        if (constructed) {
            Instantiation.check(type, faults);
        }
        Node node = new Node(new Job.Slot(
                constructed ? Job.Kind.STATE : Job.Kind.STATIC,
                Classes.binaryName(type),
                sharing,
                parameters.add(type),
                List.of(),
                counters(type, sharing)));
        underway.add(type.name);
        List<ClassNode> ancestry = new ArrayList<>(classes.superclasses(type));
        Collections.reverse(ancestry);
        for (ClassNode owner : ancestry) {
            for (MethodNode method : owner.methods) {
                for (String kind : List.of("Setup", "TearDown")) {
                    Classes.Member member = new Classes.Member(owner, method);
                    if (!member.is(Opcodes.ACC_BRIDGE) && Annotated.on(method).has(PACKAGE + kind)) {
                        Fixture fixture = new Fixture(member, kind.equals("Setup"), arguments(member));
                        node.fixtures.add(fixture);
                        node.needs.addAll(fixture.arguments());
                    }
                }
            }
        }
        node.fixtures.sort(Comparator.comparing(fixture -> fixture.member().label()));
        underway.remove(type.name);
        if (sharing != Job.Sharing.THREAD) {
            singles.put(type.name, node);
        }
        return node;
    }

    private List<Job.CounterSource> counters(ClassNode type, Job.Sharing sharing) {
        Annotated annotations = Annotated.on(type);
        if (!annotations.has(PACKAGE + "AuxCounters")) {
            return List.of();
        } else if (sharing != Job.Sharing.THREAD) {
            faults.add(Classes.name(type), "@AuxCounters must be on a thread's own state", "Use Scope.Thread");
        }
        boolean events = annotations.text(PACKAGE + "AuxCounters", "value").equals(Optional.of("EVENTS"));
        String owner = Classes.binaryName(type);
        return Stream.concat(
                        type.fields.stream()
                                .filter(field ->
                                        (field.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL)) == Opcodes.ACC_PUBLIC
                                                && field.desc.matches(COUNTER))
                                .map(field -> new Job.CounterSource(owner, field.name, false, events)),
                        type.methods.stream()
                                .filter(method -> (method.access & Opcodes.ACC_PUBLIC) != 0
                                        && method.desc.matches("\\(\\)" + COUNTER)
                                        && !Annotated.on(method).has(PACKAGE + "Benchmark"))
                                .map(method -> new Job.CounterSource(owner, method.name, true, events)))
                .toList();
    }

    private Annotated around(ClassNode type) {
        return Annotated.around(List.of(), classes.superclasses(type));
    }
}
