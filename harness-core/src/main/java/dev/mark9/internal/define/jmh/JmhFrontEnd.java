package dev.mark9.internal.define.jmh;

import static dev.mark9.internal.define.jmh.JmhSettings.PACKAGE;

import dev.mark9.internal.define.discovery.Annotated;
import dev.mark9.internal.define.discovery.Calls;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.Classes;
import dev.mark9.internal.define.discovery.FrontEnd;
import dev.mark9.internal.define.discovery.Parameters;
import dev.mark9.internal.define.discovery.Problem;
import dev.mark9.internal.define.discovery.ProblemCollector;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.fork.worker.state.JmhObjects;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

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
        Calls.byName(classes, type, members, PACKAGE + "Group", problems)
                .forEach((name, group) ->
                        definitions.add(define(name, type, group, new ProblemCollector(name, problems))));
        return definitions;
    }

    private Definition define(String name, ClassNode type, List<Classes.Member> group, ProblemCollector faults) {
        Parameters parameters = new Parameters(classes, PACKAGE + "Param", List.of(JmhSettings.BLANK), faults);
        // Under JMH the first field of a name gives the values: the members' in the order they are declared, arguments
        // first.
        List<MethodNode> declared =
                ancestry(type).stream().flatMap(owner -> owner.methods.stream()).toList();
        group.stream()
                .map(Classes.Member::method)
                .sorted(Comparator.comparingInt(declared::indexOf))
                .forEach(method -> {
                    settleArguments(method, parameters, new HashSet<>());
                    settle(type, parameters, new HashSet<>());
                });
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
        if (chosen.size() == group.size()) {
            shares = chosen.stream().map(Integer::valueOf).toList();
        } else if (group.size() > 1 && !chosen.isEmpty()) {
            faults.add(
                    name,
                    "it has " + group.size() + " methods, but " + chosen.size() + " thread counts were given",
                    "Give one for each");
        }
        Annotated annotations =
                Annotated.around(group.stream().map(Classes.Member::method).toList(), classes.superclasses(type));
        // A group runs in every mode that any member asks for.
        List<String> modes = group.stream()
                .flatMap(member -> Annotated.around(List.of(member.method()), classes.superclasses(type))
                        .list(PACKAGE + "BenchmarkMode", "value")
                        .stream())
                .toList();
        return new Definition(
                name,
                calls,
                parameters.all(),
                new JmhSettings(annotations, overrides).traits(modes, shares, classes.firstText(BLACKHOLE, "<init>")));
    }

    /** The class, and then its superclasses. */
    private List<ClassNode> ancestry(ClassNode type) {
        List<ClassNode> ancestry = new ArrayList<>(classes.superclasses(type));
        Collections.reverse(ancestry);
        return ancestry;
    }

    private void settle(ClassNode state, Parameters parameters, Set<String> seen) {
        if (seen.add(state.name)) {
            ancestry(state).forEach(owner -> owner.fields.forEach(parameters::settle));
            ancestry(state).stream()
                    .flatMap(owner -> owner.methods.stream())
                    .filter(method -> Annotated.on(method).has(PACKAGE + "Setup")
                            || Annotated.on(method).has(PACKAGE + "TearDown"))
                    .forEach(fixture -> settleArguments(fixture, parameters, seen));
        }
    }

    private void settleArguments(MethodNode method, Parameters parameters, Set<String> seen) {
        Arrays.stream(Type.getArgumentTypes(method.desc))
                .filter(argument -> argument.getSort() == Type.OBJECT)
                .flatMap(argument -> classes.find(argument.getInternalName()).stream())
                .forEach(state -> settle(state, parameters, seen));
    }

    @Override
    public List<CompilerHint> hints(ClassNode type) {
        return type.methods.stream()
                .flatMap(method -> Annotated.around(List.of(method), List.of(type))
                        .text(PACKAGE + "CompilerControl", "value")
                        .map(COMMANDS::get)
                        .map(command -> new CompilerHint(command, Classes.binaryName(type), method.name))
                        .stream())
                .toList();
    }

    @Override
    public boolean isGenerated(String internalName) {
        // Before 1.22 the package was called "generated".
        return internalName.contains("jmh_generated/")
                || internalName.matches("(.*/)?generated/[^/]*_jmh(Type|Test)[^/]*");
    }

    @Override
    public Optional<Predicate<String>> listedClasses(ClassPath path) {
        return path.read("META-INF/BenchmarkList")
                .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                .map(list -> name -> list.contains(" " + name + " "));
    }

    /** What JMH's own forks are told of its Blackhole, whose methods have changed between versions. */
    @Override
    public List<CompilerHint> commonHints() {
        Set<String> methods = classes.find(BLACKHOLE).stream()
                .flatMap(type -> type.methods.stream())
                .map(method -> method.name)
                .collect(Collectors.toSet());
        if (methods.isEmpty()) {
            return List.of();
        } else if (!methods.contains("consumeFull")) {
            return List.of(new CompilerHint("dontinline", JmhObjects.BLACKHOLE, "*"));
        }
        return List.of(
                new CompilerHint(CompilerHint.BLACKHOLE, JmhObjects.BLACKHOLE, "consumeCompiler"),
                new CompilerHint("inline", JmhObjects.BLACKHOLE, "consume"),
                new CompilerHint("dontinline", JmhObjects.BLACKHOLE, "consumeFull"),
                new CompilerHint("dontinline", JmhObjects.BLACKHOLE, "consumeCPU"));
    }
}
