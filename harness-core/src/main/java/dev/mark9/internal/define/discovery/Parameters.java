package dev.mark9.internal.define.discovery;

import dev.mark9.internal.define.model.Parameter;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Gathers a benchmark's parameter fields from all its states. Fields of one name share one list of values. */
public final class Parameters {
    private static final Set<String> WRAPPERS = Stream.of(
                    "Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "String")
            .map(name -> "java.lang." + name)
            .collect(Collectors.toUnmodifiableSet());

    private final Classes classes;
    private final String annotation;
    private final ProblemCollector faults;
    private final Map<String, Parameter> byName = new LinkedHashMap<>();

    /** The values that a name has whatever its fields declare. */
    private final Map<String, List<String>> settled = new HashMap<>();

    /** What the annotation holds when it has no values. */
    private final List<String> blank;

    public Parameters(Classes classes, String annotation, List<String> blank, ProblemCollector faults) {
        this.blank = blank;
        this.classes = classes;
        this.annotation = annotation;
        this.faults = faults;
    }

    public List<Parameter> all() {
        return List.copyOf(byName.values());
    }

    /** Gives a field's values to every field of its name, unless an earlier call has done so. Otherwise they get the union of their values. */
    public void settle(FieldNode field) {
        if (Annotated.on(field).has(annotation)) {
            settled.putIfAbsent(field.name, declared(field));
        }
    }

    private List<String> declared(FieldNode field) {
        Type type = Type.getType(field.desc);
        List<String> values = Annotated.on(field).list(annotation, "value");
        if ((values.isEmpty() || values.equals(blank)) && source(field).isEmpty()) {
            return type.getClassName().matches("boolean|java.lang.Boolean")
                    ? List.of("false", "true")
                    : constants(type);
        }
        return values;
    }

    /** Takes in a state's own and inherited fields, and returns their assignments, as yet without values. */
    public List<Job.Assignment> add(ClassNode state) {
        List<Job.Assignment> assignments = new ArrayList<>();
        for (ClassNode owner : classes.lineage(state)) {
            for (FieldNode field : owner.fields) {
                if (Annotated.on(field).has(annotation)) {
                    read(owner, field);
                    assignments.add(new Job.Assignment(Classes.binaryName(owner), field.name, ""));
                }
            }
        }
        return assignments;
    }

    private Optional<String> source(FieldNode field) {
        return Annotated.on(field).text(annotation, "from").filter(name -> !name.isEmpty());
    }

    private void read(ClassNode owner, FieldNode field) {
        String member = Classes.name(owner) + "." + field.name;
        source(field)
                .filter(name -> owner.methods.stream()
                        .noneMatch(method -> method.name.equals(name)
                                && method.desc.matches("\\(\\)[L\\[].*")
                                && (method.access & Opcodes.ACC_STATIC) != 0))
                .ifPresent(name -> faults.add(
                        member,
                        "its values are to come from " + name
                                + "(), which is no static method of its class that returns them",
                        "Write one that returns an array, an Iterable or a stream"));
        Type type = Type.getType(field.desc);
        List<String> constants = constants(type);
        if ((field.access & Opcodes.ACC_FINAL) != 0) {
            faults.add(member, "a parameter must not be final", "Remove 'final'");
        }
        if (type.getSort() >= Type.ARRAY && constants.isEmpty() && !WRAPPERS.contains(type.getClassName())) {
            faults.add(
                    member,
                    "a parameter must be a primitive, a wrapper, a String or an enum on the class path, not "
                            + type.getClassName(),
                    "Take a String and convert it in a @Setup method");
            return;
        }
        List<String> values = settled.getOrDefault(field.name, declared(field));
        Parameter parameter = new Parameter(field.name, type.getClassName(), constants, values, List.of());
        Parameter earlier = byName.get(field.name);
        if (earlier != null) {
            values = Stream.concat(earlier.values().stream(), values.stream())
                    .distinct()
                    .toList();
            values.forEach(value -> check(member, earlier, value));
        }
        values.forEach(value -> check(member, parameter, value));
        byName.put(
                field.name,
                new Parameter(
                        field.name,
                        parameter.type(),
                        constants,
                        values,
                        Stream.concat(
                                        earlier == null ? Stream.empty() : earlier.sources().stream(),
                                        source(field).map(name -> Classes.binaryName(owner) + "." + name).stream())
                                .distinct()
                                .toList()));
    }

    private void check(String member, Parameter parameter, String value) {
        parameter.expand(value).stream()
                .flatMap(each -> parameter.reject(each).stream())
                .findFirst()
                .ifPresent(reason -> faults.add(member, reason, "Correct the value or the field's type"));
    }

    private List<String> constants(Type type) {
        if (type.getSort() != Type.OBJECT) {
            return List.of();
        }
        return classes.find(type.getInternalName()).stream()
                .flatMap(node -> node.fields.stream())
                .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                .map(field -> field.name)
                .toList();
    }
}
