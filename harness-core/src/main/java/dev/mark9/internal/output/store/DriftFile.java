package dev.mark9.internal.output.store;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.judge.history.Drift;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a machine's {@link Drift} in the user's cache folder. It is only a cache: a run does as well as it can without it. */
public record DriftFile(Path path) {
    /** The file for this kind of machine. A home folder may be shared by several. */
    public static DriftFile of(Environment.Machine machine) {
        String kind =
                Integer.toHexString((machine.cpu() + generation() + machine.cores() + machine.governor()).hashCode());
        return new DriftFile(CacheFolder.path().resolve("drift-v3-" + kind + ".json"));
    }

    /** A hypervisor may give processors of several generations one name. */
    private static String generation() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.matches("(cpu family|model)\\s*:.*"))
                    .limit(2)
                    .collect(Collectors.joining());
        } catch (IOException e) {
            return ""; // this is not Linux
        }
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
