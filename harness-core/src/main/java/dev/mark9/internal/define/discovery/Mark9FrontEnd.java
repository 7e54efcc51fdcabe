package dev.mark9.internal.define.discovery;

import dev.mark9.Baseline;
import dev.mark9.Benchmark;
import dev.mark9.Group;
import dev.mark9.Inlining;
import dev.mark9.Param;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import java.util.ArrayList;
import java.util.List;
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
        Calls.byName(classes, type, members, Group.class.getName(), problems).forEach((name, group) -> {
            ProblemCollector faults = new ProblemCollector(name, problems);
            if (baselines.size() > 1) {
                faults.add(
                        Classes.name(type),
                        "a class can have one @Baseline, but it has "
                                + baselines.stream()
                                        .map(each -> each.method().name)
                                        .toList(),
                        "Keep one");
            }
            definitions.add(define(name, type, group, faults));
        });
        for (Classes.Member baseline : baselines) {
            if (!Annotated.on(baseline.method()).has(marker())) {
                new ProblemCollector(baseline.label(), problems)
                        .add(baseline.label(), "a @Baseline must be a benchmark", "Add @Benchmark");
            }
        }
        return definitions;
    }

    private Definition define(String name, ClassNode type, List<Classes.Member> group, ProblemCollector faults) {
        Parameters parameters = new Parameters(classes, Param.class.getName(), List.of(), faults);
        List<Call> calls = new ArrayList<>();
        for (Classes.Member member : group) {
            Mark9States states = new Mark9States(classes, parameters, faults);
            boolean isStatic = member.is(Opcodes.ACC_STATIC);
            // The arguments come first, so that they are set up before the benchmark's class and torn down after it.
            List<Integer> arguments = states.arguments(member, true);
            int host = states.host(type, !isStatic);
            calls.add(Calls.of(classes, type, member, states.slots(), isStatic ? Call.NONE : host, arguments));
        }
        Annotated annotations =
                Annotated.around(group.stream().map(Classes.Member::method).toList(), classes.lineage(type));
        return new Definition(name, calls, parameters.all(), new Mark9Traits(group, annotations, faults).read());
    }

    @Override
    public List<CompilerHint> hints(ClassNode type) {
        List<CompilerHint> hints = new ArrayList<>();
        for (MethodNode method : type.methods) {
            Annotated.around(List.of(method), List.of(type))
                    .text(Inlining.class.getName(), "value")
                    .ifPresent(mode -> {
                        String command = switch (Inlining.Policy.valueOf(mode)) {
                            case FORCE -> "inline";
                            case NEVER -> "dontinline";
                            case INTERPRET -> "exclude";
                        };
                        hints.add(new CompilerHint(command, Classes.binaryName(type), method.name));
                    });
        }
        return hints;
    }
}
