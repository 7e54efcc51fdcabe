package dev.mark9.internal.discover;

import static dev.mark9.internal.discover.JmhSettings.PACKAGE;

import dev.mark9.internal.model.Call;
import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.Hint;
import dev.mark9.internal.worker.JmhObjects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads JMH's annotations, so that neither its annotation processor nor the code that it generates is needed. */
final class JmhFrontEnd implements FrontEnd {
    private static final Map<String, String> COMMANDS = Map.of(
            "INLINE",
            "inline",
            "DONT_INLINE",
            "dontinline",
            "EXCLUDE",
            "exclude",
            "COMPILE_ONLY",
            "compileonly",
            "PRINT",
            "print",
            "BREAK",
            "break");
    private static final String BLACKHOLE = JmhObjects.BLACKHOLE.replace('.', '/');

    private final Classes classes;
    private final Map<String, List<String>> overrides;

    JmhFrontEnd(Classes classes, Map<String, List<String>> overrides) {
        this.classes = classes;
        this.overrides = overrides;
    }

    @Override
    public String marker() {
        return PACKAGE + "Benchmark";
    }

    @Override
    public List<Definition> read(ClassNode type, List<Problem> problems) {
        if ((type.access & Opcodes.ACC_ABSTRACT) != 0) {
            return List.of();
        }
        List<Classes.Member> members = classes.annotated(type, marker()).stream()
                .filter(member -> (member.owner().access & Opcodes.ACC_INTERFACE) == 0)
                .sorted(Comparator.comparing(member -> member.method().name))
                .toList();
        List<Definition> definitions = new ArrayList<>();
        Calls.byName(type, members, PACKAGE + "Group", problems)
                .forEach((name, group) -> definitions.add(define(name, type, group, new Faults(name, problems))));
        return definitions;
    }

    private Definition define(String name, ClassNode type, List<Classes.Member> group, Faults faults) {
        Parameters parameters = new Parameters(classes, PACKAGE + "Param", faults);
        List<Call> calls = group.stream()
                .map(member -> new JmhStates(classes, parameters, faults).call(type, member))
                .toList();
        List<Integer> shares = group.stream()
                .map(member -> Annotated.on(member.method())
                        .text(PACKAGE + "GroupThreads", "value")
                        .map(Integer::valueOf)
                        .orElse(1))
                .toList();
        List<String> chosen = overrides.getOrDefault("GroupThreads.value", List.of());
        if (group.size() > 1 && chosen.size() == group.size()) {
            shares = chosen.stream().map(Integer::valueOf).toList();
        } else if (group.size() > 1 && !chosen.isEmpty()) {
            faults.add(
                    name,
                    "it has " + group.size() + " methods, but " + chosen.size() + " thread counts were given",
                    "Give one for each");
        }
        Annotated annotations =
                Annotated.around(group.stream().map(Classes.Member::method).toList(), classes.superclasses(type));
        return new Definition(
                name,
                calls,
                parameters.all(),
                new JmhSettings(annotations, overrides).traits(shares, classes.firstText(BLACKHOLE, "<init>")));
    }

    @Override
    public List<Hint> hints(ClassNode type) {
        return type.methods.stream()
                .flatMap(method -> Annotated.around(List.of(method), List.of(type))
                        .text(PACKAGE + "CompilerControl", "value")
                        .map(COMMANDS::get)
                        .map(command -> new Hint(command, Classes.binaryName(type), method.name))
                        .stream())
                .toList();
    }

    /** What JMH's own forks are told of its Blackhole, whose methods have changed between versions. */
    List<Hint> blackholeHints() {
        Set<String> methods = classes.find(BLACKHOLE).stream()
                .flatMap(type -> type.methods.stream())
                .map(method -> method.name)
                .collect(Collectors.toSet());
        if (methods.isEmpty()) {
            return List.of();
        } else if (!methods.contains("consumeFull")) {
            return List.of(new Hint("dontinline", JmhObjects.BLACKHOLE, "*"));
        }
        return List.of(
                new Hint(Hint.BLACKHOLE, JmhObjects.BLACKHOLE, "consumeCompiler"),
                new Hint("inline", JmhObjects.BLACKHOLE, "consume"),
                new Hint("dontinline", JmhObjects.BLACKHOLE, "consumeFull"),
                new Hint("dontinline", JmhObjects.BLACKHOLE, "consumeCPU"));
    }
}
