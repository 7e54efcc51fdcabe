package dev.mark9.internal.fork;

import dev.mark9.internal.model.Call;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.worker.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a case into a worker's job. */
public final class Jobs {
    private Jobs() {}

    public static Job of(Case subject, boolean probe) {
        List<Job.Role> roles = new ArrayList<>();
        for (Call call : subject.definition().calls()) {
            List<Job.Slot> slots = call.slots().stream()
                    .map(slot -> bind(slot, subject.params()))
                    .toList();
            roles.add(new Job.Role(
                    call.method(),
                    call.host(),
                    LoopWriter.write(call, roles.size()),
                    1,
                    slots,
                    LoopWriter.slots(call)));
        }
        return new Job(roles, Job.Timing.BATCH, probe);
    }

    private static Job.Slot bind(Job.Slot slot, Map<String, String> params) {
        List<Job.Assignment> assignments = slot.assignments().stream()
                .map(each -> new Job.Assignment(
                        each.owner(), each.field(), Objects.requireNonNull(params.get(each.field()))))
                .toList();
        return new Job.Slot(slot.kind(), slot.type(), slot.sharing(), assignments, slot.hooks());
    }
}
