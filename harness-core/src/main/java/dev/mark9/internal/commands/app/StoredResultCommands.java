package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.history.History;
import dev.mark9.internal.judge.history.WorkHistory;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.store.Journal;
import dev.mark9.internal.output.store.Merger;
import dev.mark9.internal.output.store.ResultFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The commands that only read result files. */
record StoredResultCommands(Settings settings, Outputs outputs, Console console) {
    private static final Set<Format> HISTORY_FORMATS =
            EnumSet.of(Format.TEXT, Format.MARKDOWN, Format.HTML, Format.JSON);

    /** A result file; or, if the run that was writing it has not finished, what its journal holds. */
    RunData read(Path file) {
        Path journal = Journal.beside(file);
        if (Files.isRegularFile(journal)) {
            console.say("Reading " + journal + ", the journal of a run that has not finished.");
            return Journal.read(journal).result();
        }
        return ResultFiles.read(file);
    }

    Outcome report(List<Path> files) {
        outputs.check(files);
        Map<String, RunData> runs = new LinkedHashMap<>();
        files.forEach(file -> runs.put(file.toString(), read(file)));
        boolean sharded =
                runs.values().stream().anyMatch(run -> run.run().shard().count() > 1);
        boolean inSequence = runs.size() == 1
                || (EnumSet.of(Format.TEXT, Format.MARKDOWN).contains(settings.get(Options.FORMAT))
                        && !settings.has(Options.HTML));
        List<RunData> shown = sharded
                ? List.of(Merger.shards(runs))
                : inSequence ? List.copyOf(runs.values()) : List.of(Merger.sideBySide(runs));
        if (settings.get(Options.GATE)
                && (shown.size() > 1 || !shown.get(0).run().isComparison())) {
            throw new BadInput("report --gate judges one comparison, or its shards. To judge two runs, use compare.");
        }
        outputs.deliver(shown, false);
        List<Integer> missing = sharded ? Merger.missingShards(runs) : List.of();
        if (!missing.isEmpty()) {
            return new Outcome(
                    Outcome.BAD_INPUT,
                    List.of("the report lacks shard "
                            + missing.stream().map(String::valueOf).collect(Collectors.joining(", ")) + " of "
                            + runs.values().iterator().next().run().shard().count()));
        }
        return settings.get(Options.GATE)
                ? Outcome.of(shown.get(0), shown.get(0).gateSettings())
                : Outcome.OK;
    }

    Outcome history(Path folder) {
        if (!HISTORY_FORMATS.contains(settings.get(Options.FORMAT))) {
            throw new BadInput("history cannot write --format " + Parsers.spell(settings.get(Options.FORMAT))
                    + ". Choose text, markdown, html or json.");
        }
        HistoryFolder files = new HistoryFolder(folder, settings, console);
        outputs.check(files.all());
        if (settings.get(Options.WORK_ONLY)) {
            PlanValidator.checkCounting(settings, console);
            WorkHistory work = files.readWork();
            outputs.deliver((format, screen, writer) -> Reports.write(work, format, screen, writer), true);
            return settings.get(Options.GATE) ? work.gate() : Outcome.OK;
        } else if (settings.has(Options.WORK_THRESHOLD)) {
            throw new BadInput("history follows either the time or the work, so --work-threshold needs --work-only.");
        }
        History history = files.read();
        outputs.deliver((format, screen, writer) -> Reports.write(history, format, screen, writer), true);
        return settings.get(Options.GATE) ? history.gate() : Outcome.OK;
    }
}
