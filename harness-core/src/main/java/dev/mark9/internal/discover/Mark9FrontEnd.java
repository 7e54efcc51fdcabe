package dev.mark9.internal.discover;

import dev.mark9.Baseline;
import dev.mark9.Benchmark;
import dev.mark9.IgnoreWarnings;
import dev.mark9.Inlining;
import dev.mark9.JvmArgs;
import dev.mark9.OperationsPerCall;
import dev.mark9.Param;
import dev.mark9.internal.model.Call;
import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.Hint;
import dev.mark9.internal.model.Traits;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.WarningId;
import dev.mark9.internal.worker.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads Mark9's own annotations. */
final class Mark9FrontEnd implements FrontEnd {
    private final Classes classes;

    Mark9FrontEnd(Classes classes) {
        this.classes = classes;
    }

    @Override
    public String marker() {
        return Benchmark.class.getName();
    }

    @Override
    public List<Definition> read(ClassNode type, List<Problem> problems) {
        List<Classes.Member> members = classes.annotated(type, marker());
        List<Classes.Member> baselines = classes.annotated(type, Baseline.class.getName());
        List<Definition> definitions = new ArrayList<>();
        for (Classes.Member member : members) {
            String name = Classes.name(type) + "." + member.method().name;
            Faults faults = new Faults(name, problems);
            if (members.stream()
                            .filter(other -> other.method().name.equals(member.method().name))
                            .count()
                    > 1) {
                faults.add(name, "two benchmarks have this name", "Rename one");
            }
            if (baselines.size() > 1) {
                faults.add(
                        Classes.name(type),
                        "a class can have one @Baseline, but it has "
                                + baselines.stream()
                                        .map(each -> each.method().name)
                                        .toList(),
                        "Keep one");
            }
            definitions.add(define(name, type, member, faults));
        }
        for (Classes.Member baseline : baselines) {
            if (!Annotated.on(baseline.method()).has(marker())) {
                new Faults(baseline.label(), problems)
                        .add(baseline.label(), "a @Baseline must be a benchmark", "Add @Benchmark");
            }
        }
        return definitions;
    }

    private Definition define(String name, ClassNode type, Classes.Member member, Faults faults) {
        if (member.is(Opcodes.ACC_PRIVATE)) {
            faults.add(member.label(), "a benchmark must not be private", "Remove 'private'");
        }
        Parameters parameters = new Parameters(classes, Param.class.getName(), faults);
        Mark9States states = new Mark9States(classes, parameters, faults);
        boolean isStatic = member.is(Opcodes.ACC_STATIC);
        // The arguments come first, so that they are set up before the benchmark's class and torn down after it.
        List<Integer> arguments = states.arguments(member, true);
        int host = states.host(type, !isStatic);
        Call call = call(classes, type, member, states.slots(), isStatic ? Call.NONE : host, arguments);
        Annotated annotations = Annotated.around(member.method(), classes.lineage(type));
        return new Definition(name, List.of(call), parameters.all(), traits(member, annotations, faults));
    }

    /** The call of a method on a class that declares or inherits it. */
    static Call call(
            Classes classes,
            ClassNode type,
            Classes.Member member,
            List<Job.Slot> slots,
            int receiver,
            List<Integer> arguments) {
        String owner = Classes.binaryName(member.owner());
        List<String> declaring = classes.lineage(type).stream()
                .filter(each -> each.methods.stream().anyMatch(method -> method.name.equals(member.method().name)))
                .map(Classes::binaryName)
                .toList();
        boolean onInterface = (member.owner().access & Opcodes.ACC_INTERFACE) != 0;
        return new Call(
                owner,
                owner,
                onInterface,
                member.method().name,
                member.method().desc,
                slots,
                receiver,
                arguments,
                declaring);
    }

    private static Traits traits(Classes.Member member, Annotated annotations, Faults faults) {
        int operations = annotations
                .text(OperationsPerCall.class.getName(), "value")
                .map(Integer::valueOf)
                .orElse(1);
        if (operations < 1) {
            faults.add(member.label(), "@OperationsPerCall must be at least 1, not " + operations, "Correct it");
        }
        Set<String> ignored = new TreeSet<>();
        annotations
                .all(IgnoreWarnings.class.getName(), "value")
                .flatMap(List::stream)
                .forEach(id -> {
                    try {
                        ignored.add(Parsers.choice(WarningId.class).apply(id).id());
                    } catch (IllegalArgumentException e) {
                        faults.add(
                                member.label(),
                                "@IgnoreWarnings names '" + id + "', which is no warning",
                                "Please " + e.getMessage());
                    }
                });
        return new Traits(
                Annotated.on(member.method()).has(Baseline.class.getName()),
                operations,
                annotations.list(JvmArgs.class.getName(), "value"),
                ignored);
    }

    @Override
    public List<Hint> hints(ClassNode type) {
        List<Hint> hints = new ArrayList<>();
        for (MethodNode method : type.methods) {
            Annotated.around(method, List.of(type))
                    .text(Inlining.class.getName(), "value")
                    .ifPresent(mode -> {
                        String command = switch (Inlining.Mode.valueOf(mode)) {
                            case FORCE -> "inline";
                            case NEVER -> "dontinline";
                            case INTERPRET -> "exclude";
                        };
                        hints.add(new Hint(command, Classes.binaryName(type), method.name));
                    });
        }
        return hints;
    }
}
