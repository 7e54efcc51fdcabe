package dev.mark9.internal.measure.check;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds a loop that adds its passes' results up, or keeps only the last. The JIT may then hoist, skip or vectorise them. A plain
 * sum over an array or a collection is left alone, since there the loop is most likely what is being measured.
 *
 * @param body the instructions of one loop
 */
record MergedLoops(Flow flow, Set<AbstractInsnNode> body) {
    static Stream<Site> in(Flow flow) {
        InsnList all = flow.method.instructions;
        return flow.instructions.stream()
                .filter(JumpInsnNode.class::isInstance)
                .map(JumpInsnNode.class::cast)
                .filter(jump -> all.indexOf(jump.label) < all.indexOf(jump))
                .flatMap(back -> new MergedLoops(
                                flow,
                                new LinkedHashSet<>(
                                        flow.instructions.subList(all.indexOf(back.label), all.indexOf(back) + 1)))
                        .sites());
    }

    private Stream<Site> sites() {
        return body.stream()
                .filter(each -> Flow.isStore(each) && flow.isUsed(each))
                .flatMap(store ->
                        flow.producer(flow.operands(store).get(0)).flatMap(value -> site(store, value)).stream());
    }

    private Optional<Site> site(AbstractInsnNode store, AbstractInsnNode value) {
        List<Set<AbstractInsnNode>> operands = flow.operands(value);
        if (Flow.isArithmetic(value)
                && operands.size() == 2
                && operands.get(0).contains(store) != operands.get(1).contains(store)) {
            return flow.producer(operands.get(operands.get(0).contains(store) ? 1 : 0))
                    // An int is widened before it is added to a long.
                    .flatMap(term -> term.getOpcode() >= Opcodes.I2L && term.getOpcode() <= Opcodes.I2S
                            ? flow.producer(flow.operands(term).get(0))
                            : Optional.of(term))
                    .flatMap(term -> consuming(term, " adds up the results of "));
        }
        boolean readInLoop = body.stream()
                .anyMatch(each -> flow.operands(each).stream().anyMatch(sources -> sources.contains(store)));
        return readInLoop ? Optional.empty() : consuming(value, " keeps only the last result of ");
    }

    private Optional<Site> consuming(AbstractInsnNode term, String does) {
        boolean invariant = isInvariant(term);
        if (!body.contains(term)
                || isUnboxing(term)
                || !(Flow.computes(term) || (Flow.isArithmetic(term) && invariant))) {
            return Optional.empty();
        }
        InsnList correction = Site.dupAndCall("consume", Flow.resultOf(term));
        if (invariant) {
            correction.add(Site.call("separate", "()V"));
        }
        return Optional.of(
                new Site(flow, term, correction, flow.place(term) + does + Flow.describe(term) + " in a loop"));
    }

    private static boolean isUnboxing(AbstractInsnNode term) {
        return term instanceof MethodInsnNode call
                && call.owner.startsWith("java/lang/")
                && call.name.endsWith("Value");
    }

    private boolean isInvariant(AbstractInsnNode instruction) {
        return !body.contains(instruction)
                || (!Flow.isStore(instruction)
                        && instruction.getOpcode() != Opcodes.IINC
                        && (!(instruction instanceof MethodInsnNode) || Flow.computes(instruction))
                        && flow.operands(instruction).stream()
                                .flatMap(Set::stream)
                                .allMatch(this::isInvariant));
    }
}
