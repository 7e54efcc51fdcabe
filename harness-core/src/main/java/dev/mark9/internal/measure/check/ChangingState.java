package dev.mark9.internal.measure.check;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds fields that a call leaves otherwise than it found them: a collection that is only added to, data that is sorted in place, or a source that is used up. */
final class ChangingState {
    private static final Pattern GROWS = Pattern.compile(
            "java/util/[\\w/]*(List|Set|Map|Queue|Deque|Collection|Stack|Vector)\\.(add|offer|push|put)\\w*|java/lang/StringBuilder\\.(append|insert)");
    private static final Pattern SHRINKS =
            Pattern.compile("(remove|clear|poll|pop|take|setLength|delete|drain|retain)\\w*");
    private static final Pattern REFILLS = Pattern.compile("(?i).*(copy|shuffle|fill|clone|random).*");

    private static final Pattern USES_UP = Pattern.compile(
            "java/util/concurrent/(CountDownLatch\\.await|\\w*Future\\w*\\.(get|join))|java/util/\\w*(Iterator|Enumeration|Scanner|Tokenizer)\\.(has|next|forEach)\\w*"
                    + "|java/util/[\\w/]*(Queue|Deque|LinkedList)\\.(poll|drain)\\w*|java/io/\\w*(InputStream|Reader)\\.(read|transfer)\\w*|java/nio/\\w*Buffer\\.hasRemaining");
    private static final Pattern RENEWS = Pattern.compile("(reset|rewind|clear|flip|position|add|offer|push|put)\\w*");

    private ChangingState() {}

    private static Stream<MethodInsnNode> calls(Flow flow) {
        return flow.instructions.stream()
                .filter(MethodInsnNode.class::isInstance)
                .map(MethodInsnNode.class::cast);
    }

    private static Stream<FieldInsnNode> fields(Flow flow, Stream<Set<AbstractInsnNode>> operands) {
        return operands.flatMap(sources -> flow.producer(sources).stream())
                .filter(Flow::isField)
                .map(FieldInsnNode.class::cast);
    }

    /** At most one, since {@link Corrections#trim} knows one collection. */
    static Stream<Site> growing(List<Flow> flows) {
        if (flows.stream()
                .flatMap(ChangingState::calls)
                .anyMatch(call -> SHRINKS.matcher(call.name).matches())) {
            return Stream.empty();
        }
        return flows.stream()
                .flatMap(flow -> calls(flow)
                        .filter(call ->
                                GROWS.matcher(call.owner + "." + call.name).matches()
                                        && call.getOpcode() != Opcodes.INVOKESTATIC)
                        .flatMap(call -> fields(
                                        flow, flow.operands(call).stream().limit(1))
                                .filter(field -> !isAssigned(field, flows))
                                .map(field -> new Site(
                                        flow,
                                        field,
                                        Site.dupAndCall("trim", "Ljava/lang/Object;"),
                                        flow.place(call) + " adds to " + field.name + " in every call"))))
                .limit(1);
    }

    /** The places that take from a field which nothing in the benchmark fills or replaces, each as a clause. */
    static Stream<String> usedUp(List<Flow> flows) {
        if (flows.stream()
                .flatMap(ChangingState::calls)
                .anyMatch(call -> RENEWS.matcher(call.name).matches())) {
            return Stream.empty();
        }
        return flows.stream()
                .flatMap(flow -> calls(flow)
                        .filter(call ->
                                USES_UP.matcher(call.owner + "." + call.name).matches())
                        .flatMap(call -> fields(
                                        flow, flow.operands(call).stream().limit(1))
                                .filter(field -> !isAssigned(field, flows))
                                .map(field -> flow.place(call) + " uses " + field.name
                                        + " up, so later calls find nothing left to do")));
    }

    private static boolean isAssigned(FieldInsnNode field, List<Flow> flows) {
        return flows.stream()
                .flatMap(flow -> flow.instructions.stream())
                .anyMatch(each ->
                        each instanceof FieldInsnNode other && !Flow.isField(other) && other.name.equals(field.name));
    }

    static Stream<Site> sorted(Flow flow) {
        if (calls(flow).anyMatch(call -> REFILLS.matcher(call.name).matches())) {
            return Stream.empty();
        }
        return calls(flow)
                .filter(call -> call.name.matches("(?i).*sort") && call.desc.endsWith(")V"))
                .flatMap(call -> fields(flow, flow.operands(call).stream())
                        .filter(field -> field.desc.matches("\\[.*|Ljava/util/(Array)?List;"))
                        .map(field -> new Site(
                                flow,
                                field,
                                copy(field.desc),
                                flow.place(call) + " sorts " + field.name
                                        + " in place, so later calls find it sorted")));
    }

    private static InsnList copy(String descriptor) {
        if (!descriptor.startsWith("[")) {
            return Site.call("copy", "(Ljava/util/List;)Ljava/util/ArrayList;");
        }
        InsnList code = new InsnList();
        code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, descriptor, "clone", "()Ljava/lang/Object;"));
        code.add(new TypeInsnNode(Opcodes.CHECKCAST, descriptor));
        return code;
    }
}
