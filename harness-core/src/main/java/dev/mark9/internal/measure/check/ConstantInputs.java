package dev.mark9.internal.measure.check;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds calls and calculations whose inputs are all known when the JIT compiles them. */
record ConstantInputs(BenchmarkClasses code, Flow flow) {
    private static final String STRING = "Ljava/lang/String;";
    /** Boxing a constant is no work, and neither a size for a buffer nor a name to look up is an input. */
    private static final Pattern TRIVIAL = Pattern.compile(
            "java/lang/(?!String)\\w+\\.valueOf\\(.\\).*|.*\\.(allocate\\w*|new\\w+|create\\w*)\\(.*|.*\\.get\\w*\\(Ljava/lang/String;.*");

    Stream<Site> sites() {
        return flow.instructions.stream()
                .filter(this::folds)
                .flatMap(work -> flow.operands(work).stream()
                        .flatMap(sources -> flow.producer(sources).stream())
                        .flatMap(input -> typeOf(input)
                                .map(type -> new Site(
                                        flow,
                                        input,
                                        Site.call("hide", "(" + type + ")" + type),
                                        flow.place(work) + " gives " + Flow.describe(work) + " only constants"))
                                .stream()));
    }

    private boolean folds(AbstractInsnNode work) {
        List<Set<AbstractInsnNode>> inputs = flow.operands(work);
        if (work instanceof MethodInsnNode call) {
            if (!Flow.computes(call)
                    || TRIVIAL.matcher(call.owner + "." + call.name + call.desc).matches()
                    || call.desc.matches("\\(Z+\\).*")) {
                return false;
            }
            // A helper of the benchmark's own class is called on this, which is no input.
            inputs = call.getOpcode() != Opcodes.INVOKESTATIC && call.owner.equals(flow.owner.name) && !inputs.isEmpty()
                    ? inputs.subList(1, inputs.size())
                    : inputs;
        } else if (!Flow.isArithmetic(work)) {
            return false;
        }
        return !inputs.isEmpty()
                && inputs.stream()
                        .allMatch(sources ->
                                flow.producer(sources).flatMap(this::typeOf).isPresent());
    }

    /** The descriptor of a constant number or string; empty for any other instruction. A constant object is most likely meant to be one. */
    private Optional<String> typeOf(AbstractInsnNode input) {
        int opcode = input.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.SIPUSH) {
            return Optional.of(String.valueOf("IIIIIIIJJFFFDDII".charAt(opcode - Opcodes.ICONST_M1)));
        } else if (input instanceof LdcInsnNode load) {
            return Optional.ofNullable(Map.<Class<?>, String>of(
                            Integer.class,
                            "I",
                            Long.class,
                            "J",
                            Float.class,
                            "F",
                            Double.class,
                            "D",
                            String.class,
                            STRING)
                    .get(load.cst.getClass()));
        } else if (input instanceof FieldInsnNode read
                && opcode == Opcodes.GETSTATIC
                && (read.desc.length() == 1 || read.desc.equals(STRING))) {
            return code.find(read.owner).stream()
                    .flatMap(type -> type.fields.stream())
                    .filter(field -> field.name.equals(read.name) && (field.access & Opcodes.ACC_FINAL) != 0)
                    .findFirst()
                    .map(field -> field.desc.equals(STRING) ? STRING : Flow.erase(Type.getType(field.desc)));
        }
        return Optional.empty();
    }
}
