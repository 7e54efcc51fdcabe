package dev.mark9.internal.define.discovery;

import dev.mark9.Await;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** What the front ends do alike with benchmark methods. */
public final class Calls {
    /** The descriptors of the types that a counter may have. */
    public static final String NUMERIC = "[BSIJFD]";

    private Calls() {}

    /** The methods of each benchmark, by its full name: one, or the members of a group. */
    public static Map<String, List<Classes.Member>> byName(
            Classes classes,
            ClassNode type,
            List<Classes.Member> members,
            String groupAnnotation,
            List<Problem> problems) {
        Map<String, List<Classes.Member>> groups = new LinkedHashMap<>();
        for (Classes.Member member : members) {
            String name = Classes.name(type) + "."
                    + Annotated.on(member.method())
                            .text(groupAnnotation, "value")
                            .orElse(member.method().name);
            groups.computeIfAbsent(name, key -> new ArrayList<>()).add(member);
            if (Annotated.on(member.method()).has(Await.class.getName()) && !classes.returnsFuture(member)) {
                new ProblemCollector(name, problems)
                        .add(
                                member.label(),
                                "it has @Await, but returns no future",
                                "Declare that it returns a Future or a CompletionStage, and convert any other kind to one");
            }
            if (member.is(Opcodes.ACC_PRIVATE)) {
                new ProblemCollector(name, problems)
                        .add(member.label(), "a benchmark must not be private", "Remove 'private'");
            }
        }
        groups.forEach((name, group) -> {
            if (group.size() > 1
                    && !group.stream()
                            .allMatch(member -> Annotated.on(member.method()).has(groupAnnotation))) {
                new ProblemCollector(name, problems).add(name, "two benchmarks have this name", "Rename one");
            }
        });
        return groups;
    }

    /** The call of a method on a class that declares or inherits it. */
    public static Call of(
            Classes classes,
            ClassNode type,
            Classes.Member member,
            List<Job.Slot> slots,
            int receiver,
            List<Integer> arguments) {
        String owner = Classes.binaryName(member.owner());
        List<String> declaring = classes.lineage(type).stream()
                .filter(each -> each.methods.stream().anyMatch(method -> method.name.equals(member.method().name)))
                .map(Classes::binaryName)
                .toList();
        boolean onInterface = (member.owner().access & Opcodes.ACC_INTERFACE) != 0;
        Call call = new Call(
                owner,
                owner,
                onInterface,
                member.method().name,
                member.method().desc,
                slots,
                receiver,
                arguments,
                declaring);
        return Annotated.around(List.of(member.method()), classes.lineage(type)).has(Await.class.getName())
                ? call.awaiting()
                : call;
    }
}
