package dev.mark9.internal.define.discovery;

import dev.mark9.Benchmark;
import dev.mark9.Blackhole;
import dev.mark9.Counter;
import dev.mark9.Level;
import dev.mark9.Param;
import dev.mark9.Setup;
import dev.mark9.Shared;
import dev.mark9.TearDown;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.state.BlockingContinuation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Lays out the objects of one Mark9 benchmark. There is one object of each class, so that a fixture and the benchmark
 * see the same one; only a method that takes a class twice gets a second.
 */
final class Mark9States {
    private static final Type BLACKHOLE = Type.getType(Blackhole.class);

    private final Classes classes;
    private final ProblemCollector faults;
    private final Parameters parameters;
    private final List<Job.Slot> slots = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Set<String> underway = new HashSet<>();

    Mark9States(Classes classes, Parameters parameters, ProblemCollector faults) {
        this.classes = classes;
        this.parameters = parameters;
        this.faults = faults;
    }

    List<Job.Slot> slots() {
        return List.copyOf(slots);
    }

    /** The slot of the benchmark's own class, which is constructed only if something needs an instance. */
    int host(ClassNode type, boolean calledOnInstance) {
        boolean instanceMembers = fixtures(type).anyMatch(fixture -> !fixture.is(Opcodes.ACC_STATIC))
                || classes.lineage(type).stream()
                        .flatMap(owner -> owner.fields.stream())
                        .anyMatch(field -> (field.access & Opcodes.ACC_STATIC) == 0
                                && (Annotated.on(field).has(Param.class.getName())
                                        || Annotated.on(field).has(Counter.class.getName())));
        return state(type, 1, calledOnInstance || instanceMembers);
    }

    /** The slots that a method's parameters take. */
    List<Integer> arguments(Classes.Member member, boolean indexAllowed) {
        List<Integer> arguments = new ArrayList<>();
        Map<Type, Integer> occurrences = new HashMap<>();
        for (Type type : Type.getArgumentTypes(member.method().desc)) {
            int occurrence = occurrences.merge(type, 1, Integer::sum);
            if (type.equals(Type.INT_TYPE) && indexAllowed && occurrence == 1) {
                arguments.add(Call.INDEX);
            } else if (indexAllowed && type.getClassName().equals(BlockingContinuation.CONTINUATION)) {
                arguments.add(add(Job.Slot.of(Job.Kind.CONTINUATION, BlockingContinuation.CONTINUATION)));
            } else if (type.equals(BLACKHOLE)) {
                arguments.add(
                        indexes.computeIfAbsent("", key -> add(Job.Slot.of(Job.Kind.BLACKHOLE, type.getClassName()))));
            } else {
                arguments.add(injected(member, type, occurrence, indexAllowed));
            }
        }
        return arguments;
    }

    private int injected(Classes.Member member, Type type, int occurrence, boolean indexAllowed) {
        if (type.getSort() != Type.OBJECT || type.getInternalName().startsWith("java/")) {
            faults.add(
                    member.label(),
                    "it cannot take " + type.getClassName() + ", only a Blackhole"
                            + (indexAllowed ? ", one int (the call index)" : "") + " and state objects",
                    "Make the value a @Param field, or a field that a @Setup method fills");
            return Call.NONE;
        }
        Optional<ClassNode> state = classes.find(type.getInternalName());
        if (state.isEmpty()) {
            faults.add(
                    member.label(),
                    "its state " + type.getClassName() + " is not on the class path",
                    "Add it with --cp");
            return Call.NONE;
        }
        return state(state.get(), occurrence, true);
    }

    private int state(ClassNode type, int occurrence, boolean constructed) {
        Job.Sharing sharing = sharing(type, constructed);
        String key = type.name + (!constructed ? 0 : sharing == Job.Sharing.THREAD ? occurrence : 1);
        Integer known = indexes.get(key);
        if (known != null) {
            return known;
        }
        if (!underway.add(type.name)) {
            faults.add(
                    Classes.name(type), "its fixtures need a state whose fixtures need it in turn", "Break the cycle");
            return Call.NONE;
        }
        if (constructed) {
            Instantiation.check(type, faults);
        }
        List<Job.Assignment> assignments = parameters.add(type);
        List<Job.Hook> hooks = new ArrayList<>();
        classes.annotated(type, Setup.class.getName()).forEach(member -> hooks.add(hook(member, true)));
        List<ClassNode> lineage = classes.lineage(type);
        classes.annotated(type, TearDown.class.getName()).stream()
                .sorted(Comparator.comparing(member -> -lineage.indexOf(member.owner())))
                .forEach(member -> hooks.add(hook(member, false)));
        underway.remove(type.name);
        Job.Kind kind = constructed ? Job.Kind.STATE : Job.Kind.STATIC;
        int index =
                add(new Job.Slot(kind, Classes.binaryName(type), sharing, assignments, hooks, counters(type, sharing)));
        indexes.put(key, index);
        return index;
    }

    /** Static members are shared whatever the class says. */
    private Job.Sharing sharing(ClassNode type, boolean constructed) {
        Annotated annotations = Annotated.around(List.of(), classes.lineage(type));
        if (!annotations.has(Shared.class.getName())) {
            return constructed ? Job.Sharing.THREAD : Job.Sharing.ALL;
        }
        return annotations.text(Shared.class.getName(), "perGroup").equals(Optional.of("true"))
                ? Job.Sharing.GROUP
                : Job.Sharing.ALL;
    }

    private List<Job.CounterSource> counters(ClassNode type, Job.Sharing sharing) {
        List<Job.CounterSource> counters = new ArrayList<>();
        for (ClassNode owner : classes.lineage(type)) {
            for (FieldNode field : owner.fields) {
                if (Annotated.on(field).has(Counter.class.getName())) {
                    if (!field.desc.matches(Calls.NUMERIC)
                            || (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)) != 0
                            || sharing != Job.Sharing.THREAD) {
                        faults.add(
                                Classes.name(owner) + "." + field.name,
                                "a counter must be a primitive number that one thread owns",
                                "Make it a plain long field of a state that is not @Shared");
                    }
                    counters.add(new Job.CounterSource(Classes.binaryName(owner), field.name, false, false));
                }
            }
        }
        return counters;
    }

    private Stream<Classes.Member> fixtures(ClassNode type) {
        return Stream.of(Setup.class, TearDown.class).flatMap(kind -> classes.annotated(type, kind.getName()).stream());
    }

    private Job.Hook hook(Classes.Member member, boolean setup) {
        Annotated annotations = Annotated.on(member.method());
        if (annotations.has(Benchmark.class.getName())) {
            faults.add(
                    member.label(),
                    "a method cannot be both a benchmark and a fixture",
                    "Remove one of the annotations");
        }
        Level level = annotations
                .text((setup ? Setup.class : TearDown.class).getName(), "value")
                .map(Level::valueOf)
                .orElse(Level.FORK);
        int[] arguments =
                arguments(member, false).stream().mapToInt(Integer::intValue).toArray();
        return new Job.Hook(
                level,
                setup,
                Classes.binaryName(member.owner()),
                member.method().name,
                member.method().desc,
                arguments);
    }

    private int add(Job.Slot slot) {
        slots.add(slot);
        return slots.size() - 1;
    }
}
