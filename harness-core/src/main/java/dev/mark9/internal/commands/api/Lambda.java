package dev.mark9.internal.commands.api;

import dev.mark9.Level;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.define.model.Call;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function to measure.
 *
 * @param type the interface that it is called through
 * @param setup runs before every call
 */
public record Lambda(
        String name,
        Class<?> type,
        Object function,
        @Nullable Runnable setup) {
    public Lambda {
        Objects.requireNonNull(function, "the code to measure");
        if (name.isBlank()) {
            throw new BadInput("The code to measure needs a name.");
        }
    }

    /** As a case that runs in this JVM. */
    Case here(Map<String, String> params) {
        Side side = new Side("", List.of(), Jvms.current(), List.of(), List.of(), objects());
        return new Case(define(Job.Kind.GIVEN, ""), params, side, ModeData.PLAIN);
    }

    /** As a case that runs in fresh JVMs, which read it from a file. */
    Case sent(Map<String, String> params, Side side, Path file) {
        // One stream, so that the function and its set-up still share what both captured.
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(objects().toArray());
        } catch (NotSerializableException e) {
            throw new BadInput(
                    "The task '" + name + "' cannot be sent to a fresh JVM: "
                            + obstacle(String.valueOf(e.getMessage())),
                    e);
        } catch (IOException e) {
            throw BadInput.io("Cannot write the task '" + name + "' to " + file, e);
        }
        return new Case(define(Job.Kind.SERIALIZED, " " + file), params, side, ModeData.PLAIN);
    }

    private String obstacle(String culprit) {
        if (!(function instanceof Serializable)) {
            return "its " + type.getSimpleName()
                    + " is not Serializable. Write the lambda in the call to Task.of, or run it in-process.";
        }
        return "it captures a " + culprit.replaceFirst("(.*?)\\$\\$Lambda.*", "lambda from $1")
                + ", which is not Serializable. A lambda that uses a field captures the whole object, so copy"
                + " what it needs into local variables first; or run it in-process.";
    }

    private List<Object> objects() {
        return setup == null ? List.of(function) : List.of(function, setup);
    }

    private Definition define(Job.Kind kind, String source) {
        List<Job.Slot> slots = new ArrayList<>(List.of(Job.Slot.of(kind, 0 + source)));
        if (setup != null) {
            Job.Hook hook = new Job.Hook(Level.CALL, true, Runnable.class.getName(), "run", "()V", new int[0]);
            slots.add(new Job.Slot(kind, 1 + source, Job.Sharing.THREAD, List.of(), List.of(hook), List.of()));
        }
        return new Definition(name, List.of(Call.ofFunction(type, slots)), List.of(), Traits.PLAIN);
    }
}
