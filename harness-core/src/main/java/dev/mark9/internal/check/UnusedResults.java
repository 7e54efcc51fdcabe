package dev.mark9.internal.check;

import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Finds results that are thrown away, or put in a variable that leads nowhere. */
final class UnusedResults {
    private UnusedResults() {}

    static Stream<Site> in(Flow flow) {
        return flow.instructions.stream()
                .filter(each -> each.getOpcode() == Opcodes.POP
                        || each.getOpcode() == Opcodes.POP2
                        || (Flow.isStore(each) && !flow.isUsed(each)))
                .flatMap(each -> flow
                        .maker(flow.top(each))
                        .filter(maker -> !flow.isUsed(maker))
                        .flatMap(maker -> site(flow, maker, each))
                        .stream());
    }

    private static Optional<Site> site(Flow flow, AbstractInsnNode maker, AbstractInsnNode drop) {
        if (maker.getOpcode() == Opcodes.NEW) {
            // The object cannot be handed on until its constructor has run.
            return Optional.of(new Site(
                    flow,
                    drop.getPrevious(),
                    Flow.pass("consume", "Ljava/lang/Object;"),
                    flow.place(maker) + " drops a new object"));
        } else if (!Flow.computes(maker) && !Flow.isArithmetic(maker)) {
            return Optional.empty();
        }
        return Optional.of(new Site(
                flow,
                maker,
                Flow.pass("consume", Flow.resultOf(maker)),
                flow.place(maker) + " drops the result of " + Flow.describe(maker)));
    }
}
