package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.internal.output.store.AtomicFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a command's report goes.
 */
public record Outputs(Settings settings, Writer out, Screen screen) {
    /** Writes a report in a format. */
    interface Rendering {
        void write(Format format, Screen screen, Writer writer) throws IOException;
    }

    /**
     * Makes sure that the files can be written, and are not among the inputs.
     *
     * @throws BadInput if not
     */
    public void check(List<Path> inputs) {
        List<Path> taken = new ArrayList<>(inputs);
        for (Path output : settings.outputFiles()) {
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

    /**
     * Reports on runs.
     *
     * @param showTable whether to print the text report even if the chosen one goes to a file
     */
    public void deliver(List<RunData> runs, boolean showTable) {
        settings.find(Options.HTML)
                .ifPresent(file -> AtomicFile.write(
                        file, writer -> Reports.write(runs.get(0), Format.HTML, false, Screen.PLAIN, writer)));
        deliver(
                (format, screen, writer) -> {
                    for (int i = 0; i < runs.size(); i++) {
                        writer.write(i == 0 ? "" : "\n");
                        Reports.write(runs.get(i), format, settings.get(Options.VERBOSE), screen, writer);
                    }
                },
                showTable);
    }

    void deliver(Rendering rendering, boolean showTable) {
        Format format = settings.get(Options.FORMAT);
        Optional<Path> file = settings.find(Options.OUTPUT);
        if (file.isEmpty() || showTable) {
            print(writer -> rendering.write(file.isEmpty() ? format : Format.TEXT, screen, writer));
        }
        file.ifPresent(path -> AtomicFile.write(path, writer -> rendering.write(format, Screen.PLAIN, writer)));
    }

    public void print(AtomicFile.Content content) {
        try {
            content.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw BadInput.io("Cannot write the results", e);
        }
    }
}
