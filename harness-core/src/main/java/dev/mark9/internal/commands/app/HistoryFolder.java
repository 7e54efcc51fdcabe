package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.history.History;
import dev.mark9.internal.judge.history.HistoryAnalyser;
import dev.mark9.internal.judge.history.Snapshot;
import dev.mark9.internal.judge.history.WorkHistory;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Environments;
import dev.mark9.internal.output.store.Journal;
import dev.mark9.internal.output.store.ResultFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of result files, and of the journals that killed runs have left. */
final class HistoryFolder {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private final Path folder;
    private final Settings settings;
    private final Console console;

    /** In the order of their names, with numbers compared by value. */
    private final List<Path> files;

    HistoryFolder(Path folder, Settings settings, Console console) {
        this.folder = folder;
        this.settings = settings;
        this.console = console;
        if (!Files.isDirectory(folder)) {
            throw new BadInput(folder + " is not a folder. Give one that holds result files.");
        }
        List<Path> json = list("(?is)[^.].*\\.json(\\.journal)?");
        // Beside JSON, a CSV file is most likely a report of one of the same runs.
        List<Path> csv = list("(?is)[^.].*\\.s?csv");
        files = json.isEmpty() ? csv : json;
        if (files.isEmpty()) {
            throw new BadInput(folder + " has no .json files, and none of JMH's .csv files.");
        } else if (settings.get(Options.FORMAT) == Format.JSON
                && settings.find(Options.OUTPUT)
                        .filter(path -> path.toAbsolutePath()
                                .normalize()
                                .startsWith(folder.toAbsolutePath().normalize()))
                        .isPresent()) {
            throw new BadInput(
                    "A JSON report inside " + folder + " would be taken for a result next time. Write it elsewhere.");
        } else if (!json.isEmpty() && !csv.isEmpty()) {
            console.say("Passing over " + Units.count(csv.size(), "CSV file")
                    + ": they are read only where there is no JSON.");
        }
    }

    List<Path> all() {
        return files;
    }

    WorkHistory readWork() {
        Map<String, RunData> runs = new LinkedHashMap<>();
        files.forEach(file -> runs.put(name(file), ResultFiles.read(file)));
        return WorkHistory.of(runs, settings);
    }

    History read() {
        List<Snapshot> snapshots = new ArrayList<>();
        List<Path> empty = new ArrayList<>();
        // A file for each core at a time, since together they may not fit in memory.
        int cores = Runtime.getRuntime().availableProcessors();
        for (int from = 0; from < files.size(); from += cores) {
            List<Path> some = files.subList(from, Math.min(files.size(), from + cores));
            List<Optional<RunData>> runs =
                    some.parallelStream().map(HistoryFolder::unlessEmpty).toList();
            for (int i = 0; i < some.size(); i++) {
                Path file = some.get(i);
                if (runs.get(i).isEmpty()) {
                    console.say(name(file) + " is empty, and is passed over.");
                    empty.add(file);
                }
                // After Ctrl-C a run has both a journal and a file, and they hold the same.
                runs.get(i)
                        .filter(run -> run.complete()
                                || file.equals(Journal.beside(file))
                                || !files.contains(Journal.beside(file)))
                        .ifPresent(run -> Snapshot.add(snapshots, name(file), run, Environments::facets));
            }
        }
        if (snapshots.isEmpty()) {
            throw new BadInput("Every result file in " + folder + " is empty.");
        }
        boolean dated = HistoryAnalyser.areDated(snapshots);
        Path newest = dated
                ? files.stream()
                        .reduce((a, b) -> a.toFile().lastModified() > b.toFile().lastModified() ? a : b)
                        .orElseThrow()
                : files.get(files.size() - 1);
        // JMH makes its file before it starts, so that is what a killed run leaves.
        return HistoryAnalyser.read(
                snapshots,
                settings.get(Options.THRESHOLD),
                empty.contains(newest) ? List.of("the newest file, " + name(newest) + ", is empty") : List.of());
    }

    private String name(Path file) {
        return folder.relativize(file).toString();
    }

    private List<Path> list(String names) {
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> path.getFileName().toString().matches(names) && Files.isRegularFile(path))
                    .sorted(Comparator.comparing(path -> NUMBER.matcher(path.toString())
                            .replaceAll(number ->
                                    "0".repeat(Math.max(0, 20 - number.group().length())) + number.group())))
                    .toList();
        } catch (UncheckedIOException e) {
            throw BadInput.io("Cannot list " + folder, Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw BadInput.io("Cannot list " + folder, e);
        }
    }

    private static Optional<RunData> unlessEmpty(Path file) {
        try {
            return Optional.of(
                    file.equals(Journal.beside(file)) ? Journal.read(file).result() : ResultFiles.read(file));
        } catch (BadInput e) {
            if (e.getCause() instanceof BadInput.EmptyFile) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
