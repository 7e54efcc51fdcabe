package dev.mark9.internal.measure.check;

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
                        .producer(flow.top(each))
                        .filter(producer -> !flow.isUsed(producer))
                        .flatMap(producer -> site(flow, producer, each))
                        .stream());
    }

    private static Optional<Site> site(Flow flow, AbstractInsnNode producer, AbstractInsnNode drop) {
        if (producer.getOpcode() == Opcodes.NEW) {
            // The object cannot be handed on until its constructor has run.
            return Optional.of(new Site(
                    flow,
                    drop.getPrevious(),
                    Site.dupAndCall("consume", "Ljava/lang/Object;"),
                    flow.place(producer) + " drops a new object"));
        } else if (!Flow.computes(producer) && !Flow.isArithmetic(producer)) {
            return Optional.empty();
        }
        return Optional.of(new Site(
                flow,
                producer,
                Site.dupAndCall("consume", Flow.resultOf(producer)),
                flow.place(producer) + " drops the result of " + Flow.describe(producer)));
    }
}
