package dev.mark9.internal.output.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run in progress, beside its result file: a line of JSON for the plan, then one for each event as it happens. It is
 * deleted once the result file has been written.
 */
public final class Journal implements AutoCloseable {
    private static final String SUFFIX = ".journal";

    private final Path path;
    private final Consumer<String> complaints;
    private @Nullable OutputStream out;

    /** What a journal holds. */
    public record Contents(RunPlan runPlan, List<? extends Event> events) {
        public List<Pass> passes() {
            return events.stream()
                    .filter(Pass.class::isInstance)
                    .map(Pass.class::cast)
                    .toList();
        }

        public RunState state() {
            RunState state = new RunState(runPlan);
            events.forEach(state::add);
            return state;
        }

        public RunData result() {
            return state().result();
        }
    }

    /**
     * Starts a journal. If it cannot be written the run goes on without it.
     *
     * @param events those of an interrupted run that this one continues
     */
    public Journal(Path resultFile, RunPlan runPlan, List<? extends Event> events, Consumer<String> complaints) {
        this.path = beside(resultFile);
        this.complaints = complaints;
        try {
            if (!AtomicFile.isSpecial(resultFile)) {
                AtomicFile.write(path, writer -> {
                    for (Object entry :
                            Stream.concat(Stream.of(runPlan), events.stream()).toList()) {
                        writer.write(Json.MAPPER.writeValueAsString(entry) + "\n");
                    }
                });
                out = new FileOutputStream(path.toFile(), true);
            }
        } catch (IOException | BadInput e) {
            giveUp(e);
        }
    }

    public static Path beside(Path resultFile) {
        return resultFile.toString().endsWith(SUFFIX)
                ? resultFile
                : resultFile.resolveSibling(resultFile.getFileName() + SUFFIX);
    }

    /** Renames a journal that a new run would overwrite, and returns its new name. */
    public static Path setAside(Path resultFile) {
        Path aside = resultFile.resolveSibling(resultFile.getFileName() + ".old" + SUFFIX);
        try {
            return Files.move(beside(resultFile), aside, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw BadInput.io("Cannot rename " + beside(resultFile), e);
        }
    }

    public void append(Event event) {
        try {
            if (out != null) {
                out.write((Json.MAPPER.writeValueAsString(event) + "\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(Exception cause) {
        close();
        complaints.accept("Going on without a journal, so an interruption would lose results: " + cause.getMessage());
    }

    /** Reads a journal. A last line that was cut short, as by a kill, is left out. */
    public static Contents read(Path path) {
        try (BufferedReader in = TextFiles.open(path)) {
            RunPlan runPlan = Json.MAPPER.readValue(Objects.requireNonNullElse(in.readLine(), ""), RunPlan.class);
            ResultValidator.checkPresent(path, runPlan);
            ResultFiles.checkVersion(path, runPlan.formatVersion());
            List<Event> events = new ArrayList<>();
            try {
                for (String line; (line = in.readLine()) != null; ) {
                    JsonNode entry = Json.MAPPER.readTree(line);
                    Class<? extends Event> type = entry.has("surveyed")
                            ? Event.Surveyed.class
                            : entry.has("admitted") ? Event.Admitted.class : Pass.class;
                    Event event = Json.MAPPER.readValue(line, type);
                    ResultValidator.checkPresent(path, event);
                    events.add(event);
                }
            } catch (JsonProcessingException e) {
                if (in.readLine() != null) {
                    throw e;
                }
            }
            return ResultValidator.check(path, new Contents(runPlan, events));
        } catch (JsonProcessingException e) {
            throw ResultFiles.malformed(path, e);
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + path, e);
        }
    }

    public void delete() {
        close();
        path.toFile().delete();
    }

    @Override
    public void close() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            // Every line was written unbuffered, so there was nothing left to lose.
        }
        out = null;
    }
}
