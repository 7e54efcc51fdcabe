package dev.mark9.internal.fork;

import dev.mark9.Mode;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.model.Call;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.JmhTraits;
import dev.mark9.internal.model.Regimen;
import dev.mark9.internal.model.Traits;
import dev.mark9.internal.settings.JmhMode;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.settings.Unit;
import dev.mark9.internal.worker.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Turns a case into a worker's job. */
public final class Jobs {
    /** Two cache lines after a state's fields keep the next object's out of the pair that a processor fetches. */
    private static final int PADDING_LONGS = 16;

    private Jobs() {}

    /**
     * The job.
     *
     * @param probe the {@link Job#probe}'s length
     */
    public static Job of(Case subject, int probe) {
        Regimen regimen = subject.definition().traits().regimen();
        List<Job.Role> roles = new ArrayList<>();
        for (Call call : subject.definition().calls()) {
            List<Job.Slot> slots = call.slots().stream()
                    .map(slot -> bind(slot, subject.params()))
                    .toList();
            roles.add(new Job.Role(
                    call.method(),
                    call.host(),
                    LoopWriter.write(call, roles.size()),
                    regimen.shares().get(roles.size()),
                    slots,
                    call.teardown().stream().mapToInt(Integer::intValue).toArray(),
                    LoopWriter.slots(call)));
        }
        ModeData mode = subject.mode();
        List<Job.Padding> paddings = subject.slots()
                .filter(slot -> mode.threads() > 1 && slot.kind() == Job.Kind.STATE)
                .map(Job.Slot::type)
                .distinct()
                .map(Jobs::padding)
                .toList();
        return new Job(
                roles,
                mode.threads() / regimen.groupSize(),
                subject.isCrewed(),
                mode.is(Mode.LATENCY) ? mode.calls() : 0,
                probe,
                paddings,
                subject.jmh().map(jmh -> jmh(subject, jmh)).stream().toList());
    }

    private static Job.Slot bind(Job.Slot slot, Map<String, String> params) {
        List<Job.Assignment> assignments = slot.assignments().stream()
                .map(each -> new Job.Assignment(
                        each.owner(), each.field(), Objects.requireNonNull(params.get(each.field()))))
                .toList();
        return new Job.Slot(slot.kind(), slot.type(), slot.sharing(), assignments, slot.hooks(), slot.gauges());
    }

    private static Job.Jmh jmh(Case subject, JmhTraits jmh) {
        Traits traits = subject.definition().traits();
        List<String> params = subject.definition().parameters().stream()
                .flatMap(parameter -> Stream.of(
                        parameter.name(),
                        Objects.requireNonNull(subject.params().get(parameter.name()))))
                .toList();
        Duration timeout = traits.regimen().timeout().orElse(Settings.DEFAULTS.get(Options.TIMEOUT));
        return new Job.Jmh(
                subject.definition().name(),
                JmhMode.of(subject.mode().name()).constant,
                subject.mode().unitOr(Unit.S).timeUnit.name(),
                jmh.phrase(),
                params,
                jmh.forks(),
                traits.operationsPerCall(),
                (int) Math.min(Integer.MAX_VALUE, timeout.toSeconds()),
                jmh.warmup(),
                jmh.measurement());
    }

    private static Job.Padding padding(String type) {
        String parent = type.replace('.', '/');
        ClassWriter writer = LoopWriter.subclass(parent + "$Mark9Padded", parent);
        for (int i = 0; i < PADDING_LONGS; i++) {
            writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC, "pad" + i, "J", null, null);
        }
        return new Job.Padding(type, writer.toByteArray());
    }
}
