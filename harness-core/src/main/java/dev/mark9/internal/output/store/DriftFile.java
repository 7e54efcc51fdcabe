package dev.mark9.internal.output.store;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.judge.history.Drift;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a machine's {@link Drift} in the user's cache folder. It is only a cache: a run does as well as it can without it. */
public record DriftFile(Path path) {
    /** The file for this kind of machine. A home folder may be shared by several. */
    public static DriftFile of(Environment.Machine machine) {
        String kind = Integer.toHexString((machine.cpu() + machine.cores() + machine.governor()).hashCode());
        return new DriftFile(CacheFolder.path().resolve("drift-v3-" + kind + ".json"));
    }

    public Drift read() {
        try {
            Drift drift = Json.MAPPER.readValue(path.toFile(), Drift.class);
            ResultValidator.checkPresent(path, drift);
            return drift;
        } catch (IOException | BadInput e) {
            return Drift.NONE;
        }
    }

    public void write(Drift drift) {
        try {
            // Java gives "?" for the home of a user who has none.
            if (path.isAbsolute()) {
                Files.createDirectories(path.getParent());
                AtomicFile.write(path, out -> Json.MAPPER.writeValue(out, drift));
            }
        } catch (IOException | BadInput e) {
            // Later intervals will allow only for the drift within their own run.
        }
    }
}
