package dev.mark9.internal.measure.check;

import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds a text or an array of numbers that a benchmark works on in every call. A processor can learn the branches that one input takes. */
final class SameInputs {
    private SameInputs() {}

    /** The first method is the benchmark. One that takes its call's index, or that writes to a field, most likely varies its input itself. */
    static Stream<Site> in(List<Flow> flows) {
        boolean varies = flows.isEmpty()
                || Stream.of(Type.getArgumentTypes(flows.get(0).method.desc)).anyMatch(Type.INT_TYPE::equals)
                || flows.stream()
                        .flatMap(flow -> flow.instructions.stream())
                        .anyMatch(each -> each instanceof FieldInsnNode && !Flow.isField(each));
        return varies ? Stream.empty() : sites(flows.get(0));
    }

    private static Stream<Site> sites(Flow flow) {
        return flow.instructions.stream()
                .filter(each -> Flow.isField(each) && flow.isUsed(each) && !isInLoop(each, flow))
                .map(FieldInsnNode.class::cast)
                .filter(field -> field.desc.matches("\\[.|\\[?Ljava/lang/String;"))
                .map(field -> {
                    InsnList correction = Site.call("vary", "(Ljava/lang/Object;)Ljava/lang/Object;");
                    correction.add(new TypeInsnNode(
                            Opcodes.CHECKCAST, Type.getType(field.desc).getInternalName()));
                    return new Site(
                            flow,
                            field,
                            correction,
                            flow.place(field) + " has the same " + field.name + " in every call");
                });
    }

    private static boolean isInLoop(AbstractInsnNode instruction, Flow flow) {
        int at = flow.instructions.indexOf(instruction);
        return flow.instructions.stream()
                .skip(at)
                .anyMatch(each -> each instanceof JumpInsnNode jump && flow.instructions.indexOf(jump.label) < at);
    }
}
