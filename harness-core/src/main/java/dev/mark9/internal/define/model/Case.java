package dev.mark9.internal.define.model;

import dev.mark9.Level;
import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import dev.mark9.internal.fork.worker.state.JmhObjects;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A benchmark with one value for each parameter, in one mode, on one side. */
public record Case(Definition definition, Map<String, String> params, Side side, ModeData mode) {
    /** The JVM arguments that the user chose, the side's last so that they win. */
    public List<String> jvmArgs() {
        return Stream.concat(definition.traits().jvmArgs().stream(), side.jvmArgs().stream())
                .map(side::own)
                .toList();
    }

    /** What it is matched by across sides. */
    public CaseId key() {
        return new CaseId(definition.name(), params, "");
    }

    /** The same in a JVM with further arguments and class path. */
    public Case with(List<String> moreArgs, List<Path> moreClassPath) {
        return new Case(definition, params, side.with(side.java(), moreArgs, moreClassPath), mode);
    }

    public String label() {
        return Labels.of(definition.name(), params, side.label());
    }

    public Optional<IterationSettings> jmh() {
        return definition
                .traits()
                .jmh()
                .map(traits -> traits.resolve(mode.isBatched()).withBatch(mode.calls()));
    }

    /** JMH counts a whole batch as one call. */
    public double operationsPerCall() {
        return (double) definition.traits().operationsPerCall() / (jmh().isPresent() ? mode.calls() : 1);
    }

    public Stream<Job.Slot> slots() {
        return definition.calls().stream().flatMap(call -> call.slots().stream());
    }

    public boolean hasCallFixtures() {
        return hasFixtures(Level.CALL);
    }

    public boolean hasFixtures(Level level) {
        return slots().flatMap(slot -> slot.hooks().stream()).anyMatch(hook -> hook.level() == level);
    }

    /** Whether a call may wait for another thread, or for the measurement to end. */
    public boolean isCoordinated() {
        return definition.calls().size() > 1
                || slots().anyMatch(slot -> slot.type().equals(JmhObjects.CONTROL));
    }

    /** Whether it runs on threads of its own. A virtual thread does even alone, since the system's signals are its carrier's. */
    public boolean isThreaded() {
        return mode.threads() > 1 || isCoordinated() || isVirtual();
    }

    public boolean isVirtual() {
        return jvmArgs().stream()
                .anyMatch(argument -> argument.equals(JmhExecutors.VIRTUAL_FLAG)
                        || (jmh().isPresent() && argument.startsWith("-D" + JmhExecutors.PROPERTY + "=VIRTUAL")));
    }

    /** The case that times its set-up and its first call, in a fresh JVM. */
    public Case atStartup() {
        Traits own = definition.traits();
        Map<String, String> all = new LinkedHashMap<>(params);
        all.put(ModeData.MODE_PARAM, ModeData.STARTUP);
        return new Case(
                new Definition(
                        definition.name(),
                        definition.calls(),
                        definition.parameters(),
                        new Traits(false, 1, own.jvmArgs(), own.ignoredWarnings(), own.modeSettings(), own.jmh())),
                all,
                side.warmedUpWith(List.of()),
                new ModeData(Mode.COLD_START, "", mode.threads(), 1, mode.jmh()));
    }

    /** Whether it is a whole program. */
    public boolean isProgram() {
        return definition.calls().get(0).mainClass().isPresent();
    }

    public CaseId id() {
        return key().on(side.label());
    }

    /** Whether it is the one of two under {@code --dirty} that has other code run first. */
    public boolean isDirty() {
        return id().clean().isPresent();
    }
}
