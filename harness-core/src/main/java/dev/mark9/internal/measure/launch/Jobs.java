package dev.mark9.internal.measure.launch;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.define.jmh.JmhCases;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.fork.worker.MainMethod;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
        return of(subject, probe, 0);
    }

    /** Each job of one fork needs a serial number of its own, for the names of its generated classes. */
    static Job of(Case subject, int probe, int serial) {
        return of(subject, probe, serial, true);
    }

    /** The job of a fork that counts. */
    public static Job counting(Case subject) {
        return of(subject, 0, 0, false);
    }

    private static Job of(Case subject, int probe, int serial, boolean timed) {
        String suffix = serial == 0 ? "" : "_" + serial;
        ModeSettings modeSettings = subject.definition().traits().modeSettings();
        List<Job.Role> roles = new ArrayList<>();
        for (Call call : subject.definition().calls()) {
            List<Job.Slot> slots = call.slots().stream()
                    .map(slot ->
                            bind(slot, subject.params(), timed && subject.isProgram() ? launch(subject) : List.of()))
                    .toList();
            roles.add(new Job.Role(
                    call.method(),
                    call.host(),
                    LoopWriter.write(call, roles.size() + suffix),
                    modeSettings.shares().get(roles.size()),
                    slots,
                    call.teardown().stream().mapToInt(Integer::intValue).toArray(),
                    LoopWriter.slots(call)));
        }
        ModeData mode = subject.mode();
        List<Job.Padding> paddings = subject.slots()
                .filter(slot -> mode.threads() > 1 && slot.kind() == Job.Kind.STATE)
                .map(Job.Slot::type)
                .distinct()
                .map(type -> padding(type, suffix))
                .toList();
        return new Job(
                roles,
                mode.threads() / modeSettings.groupSize(),
                subject.isThreaded(),
                mode.is(Mode.LATENCY) ? mode.calls() : 0,
                probe,
                paddings,
                subject.jmh().map(jmh -> JmhCases.parameters(subject, jmh)).stream()
                        .toList(),
                mode.rate() > 0 ? Math.round(1e12 / mode.rate()) : 0,
                subject.key().isStartup());
    }

    private static Job.Slot bind(Job.Slot slot, Map<String, String> params, List<Job.Assignment> more) {
        List<Job.Assignment> assignments = Stream.concat(
                        slot.assignments().stream()
                                .map(each -> new Job.Assignment(
                                        each.owner(), each.field(), params.getOrDefault(each.field(), each.value()))),
                        more.stream())
                .toList();
        return new Job.Slot(slot.kind(), slot.type(), slot.sharing(), assignments, slot.hooks(), slot.counters());
    }

    /** What a {@link MainMethod} needs in order to start a JVM of its own. */
    private static List<Job.Assignment> launch(Case subject) {
        String owner = MainMethod.class.getName();
        return List.of(
                new Job.Assignment(
                        owner,
                        "jvm",
                        Stream.concat(Stream.of(subject.side().java().toString()), subject.jvmArgs().stream())
                                .map(word -> word + MainMethod.END)
                                .collect(Collectors.joining())),
                new Job.Assignment(
                        owner,
                        "classPath",
                        subject.side().classPath().stream()
                                .map(Path::toString)
                                .collect(Collectors.joining(File.pathSeparator))));
    }

    private static Job.Padding padding(String type, String suffix) {
        String parent = type.replace('.', '/');
        ClassWriter writer = LoopWriter.subclass(parent + "$Mark9Padded" + suffix, parent);
        for (int i = 0; i < PADDING_LONGS; i++) {
            writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC, "pad" + i, "J", null, null);
        }
        return new Job.Padding(type, writer.toByteArray());
    }
}
