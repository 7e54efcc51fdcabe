package dev.mark9.internal.command;

import dev.mark9.internal.compare.Outcome;
import dev.mark9.internal.compare.StoredComparison;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.fork.Console;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.plan.Selection;
import dev.mark9.internal.report.Reports;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Format;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.AtomicFile;
import dev.mark9.internal.store.Journal;
import dev.mark9.internal.store.ResultFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Runs one command. Results go to {@code out} and everything else to the console. Bad input is a {@link BadInput}. */
public final class Commands {
    private final Settings settings;
    private final Console console;
    private final Writer out;
    private final boolean colour;
    private final Measurement measurement;
    private final AtomicBoolean published = new AtomicBoolean();

    /**
     * Prepares a command.
     *
     * @param colour whether {@code out} is a terminal that may be coloured
     */
    public Commands(Settings settings, Console console, Writer out, boolean colour) {
        this.settings = settings;
        this.console = console;
        this.out = out;
        this.colour = colour;
        this.measurement = new Measurement(settings, console);
    }

    public Outcome run(Planner.Source source) {
        Plan plan = new Planner(settings).run(source);
        checkOutputs(source.targets());
        return publish(measurement.run(plan, Heads.of(Command.RUN, texts(source.targets()), settings)));
    }

    public Outcome list(Planner.Source source) {
        List<String> lines = new Planner(settings)
                .run(source).cases().stream()
                        .map(each -> Labels.of(each.definition().name(), each.params(), ""))
                        .distinct()
                        .toList();
        print(writer -> writer.write(String.join("\n", lines) + "\n"));
        return Outcome.OK;
    }

    /** Compares two jars or folders live, or two result files, or a result file with a fresh run of the other. */
    public Outcome compare(Planner.Source older, Planner.Source newer) {
        List<Path> operands = Stream.of(older, newer)
                .flatMap(source -> source.targets().stream())
                .toList();
        RunHead head = Heads.of(Command.COMPARE, texts(operands), settings);
        checkOutputs(operands);
        if (!isResult(older) && !isResult(newer)) {
            return publish(measurement.run(new Planner(settings).compare(older, newer), head));
        }
        Optional<RunData> storedNewer =
                isResult(newer) ? Optional.of(read(newer.targets().get(0))) : Optional.empty();
        RunData before = isResult(older) ? read(older.targets().get(0)) : measureAlone(older);
        RunData after = storedNewer.orElseGet(() -> measureAlone(newer));
        return publish(new StoredComparison(before, after, settings).compare(head, new Selection(settings).filter()));
    }

    private RunData measureAlone(Planner.Source source) {
        return measurement.run(
                new Planner(settings).run(source), Heads.of(Command.RUN, texts(source.targets()), settings));
    }

    /** A folder is classes, and so is a zip file; any other file is taken for a result. */
    private static boolean isResult(Planner.Source source) {
        Path path = source.targets().get(0);
        if (!Files.isRegularFile(path) || path.toString().endsWith(".jar")) {
            return !Files.isDirectory(path) && path.toString().endsWith(".json");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return in.read() != 'P' || in.read() != 'K';
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + path, e);
        }
    }

    public Outcome report(List<Path> files) {
        checkOutputs(files);
        List<RunData> runs = files.stream().map(this::read).toList();
        if (runs.size() > 1 && settings.get(Options.FORMAT) == Format.JSON) {
            throw new BadInput("--format json takes one result file.");
        }
        deliver(runs);
        return Outcome.OK;
    }

    public Outcome doctor() {
        String findings = Doctor.examine(settings, console);
        print(writer -> writer.write(findings));
        return Outcome.OK;
    }

    /** Shows what an interrupted run has measured. It may be called from a shutdown hook. */
    public void interrupt() {
        Optional<RunData> partial =
                measurement.stop().filter(run -> !run.results().isEmpty());
        if (partial.isPresent() && published.compareAndSet(false, true)) {
            console.status("");
            print(writer -> Reports.write(partial.get(), Format.TEXT, false, colour, writer));
            // An older, whole result is worth more than this part of one, which the journal holds anyway.
            if (settings.find(Options.JSON).filter(Files::notExists).isPresent()) {
                measurement.save(partial.get());
            }
        }
    }

    private RunData read(Path file) {
        Path journal = Journal.beside(file);
        if (Files.isRegularFile(journal)) {
            console.say("Reading " + journal + ", the journal of a run that has not finished.");
            return Journal.read(journal).result();
        }
        return ResultFiles.read(file);
    }

    private void checkOutputs(List<Path> inputs) {
        List<Path> taken = new ArrayList<>(inputs);
        for (Path output : Stream.of(Options.JSON, Options.OUTPUT)
                .flatMap(option -> settings.find(option).stream())
                .toList()) {
            if (taken.stream()
                    .anyMatch(other -> other.toAbsolutePath()
                            .normalize()
                            .equals(output.toAbsolutePath().normalize()))) {
                throw new BadInput(
                        "Writing " + output + " would overwrite another of this command's files. Choose another name.");
            }
            AtomicFile.check(output);
            taken.add(output);
        }
    }

    /** Each of the report and the result file is attempted even if the other cannot be written. */
    private Outcome publish(RunData run) {
        published.set(true);
        try {
            deliver(List.of(run));
        } finally {
            measurement.save(run);
        }
        return Outcome.of(run, settings);
    }

    private void deliver(List<RunData> runs) {
        Format format = settings.get(Options.FORMAT);
        Optional<Path> file = settings.find(Options.OUTPUT);
        if (file.isEmpty()) {
            print(writer -> write(runs, format, colour, writer));
            return;
        }
        if (published.get()) {
            print(writer -> write(runs, Format.TEXT, colour, writer));
        }
        AtomicFile.write(file.get(), writer -> write(runs, format, false, writer));
    }

    private void write(List<RunData> runs, Format format, boolean coloured, Writer writer) throws IOException {
        for (int i = 0; i < runs.size(); i++) {
            writer.write(i == 0 ? "" : "\n");
            Reports.write(runs.get(i), format, settings.get(Options.VERBOSE), coloured, writer);
        }
    }

    private void print(AtomicFile.Content content) {
        try {
            content.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw BadInput.io("Cannot write the results", e);
        }
    }

    private static List<String> texts(List<Path> paths) {
        return paths.stream().map(Path::toString).toList();
    }
}
