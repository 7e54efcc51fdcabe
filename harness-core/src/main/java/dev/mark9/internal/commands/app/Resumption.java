package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Environments;
import dev.mark9.internal.output.store.Journal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Decides whether a run may go on from an interrupted one's journal. */
public final class Resumption {

    private Resumption() {}

    /** A checksum of every class on the plan's class paths. */
    public static String classes(Plan plan) {
        return classes(plan.groups().stream());
    }

    /** A checksum of the classes that these groups run. */
    static String classes(Stream<ComparisonGroup> groups) {
        return Checksum.ofTexts(groups.flatMap(group -> group.cases().stream())
                .map(each -> each.side().classPath())
                .distinct()
                .flatMap(path -> ClassPath.expand(path).stream())
                .map(entry -> ClassPath.checksums(entry).toString()));
    }

    /**
     * What a run starts from: nothing, or with {@code --resume} the journal's passes.
     *
     * @throws BadInput if those were measured of other classes, with other settings or elsewhere
     */
    static Journal.Contents start(Path resultFile, RunPlan planned, Settings settings, Console console) {
        Path journal = Journal.beside(resultFile);
        boolean resume = settings.get(Options.RESUME);
        if (!Files.isRegularFile(journal) || !resume) {
            if (resume) {
                console.say("There is no interrupted run to resume at " + journal + ", so this one starts afresh.");
            } else if (Files.isRegularFile(journal)) {
                console.say("Starting afresh, without --resume. The interrupted run is kept as "
                        + Journal.setAside(resultFile) + ".");
            }
            return new Journal.Contents(planned, List.of());
        }
        Journal.Contents earlier = Journal.read(journal);
        String change = change(earlier.runPlan(), planned);
        if (!change.isEmpty()) {
            throw new BadInput("Cannot resume " + journal + ": " + change + ". Leave out --resume to start afresh.");
        }
        console.say("Resuming after "
                + Units.count(
                        earlier.passes().stream()
                                .mapToInt(pass -> pass.forks().size())
                                .sum(),
                        "fork") + ".");
        return earlier;
    }

    private static String change(RunPlan before, RunPlan now) {
        if (!before.classes().equals(now.classes())) {
            return "the classes have changed";
        } else if (!before.resources().isEmpty() && !before.resources().equals(now.resources())) {
            return "the resources have changed";
        } else if (!significantOptions(before).equals(significantOptions(now))) {
            return "it had other options: " + Shell.line(significantOptions(before));
        } else if (!cases(before).equals(cases(now))) {
            return "it had other cases";
        }
        boolean alike = before.environments().stream()
                .map(Environments::facets)
                .toList()
                .equals(now.environments().stream().map(Environments::facets).toList());
        return alike ? "" : "it ran on another JVM or machine";
    }

    private static List<String> significantOptions(RunPlan runPlan) {
        return significant(runPlan.settings());
    }

    /** The arguments among these that change what is measured. */
    static List<String> significant(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> !Options.named(argument.split("=", 2)[0]).is(Trait.NEUTRAL))
                .toList();
    }

    private static List<List<String>> cases(RunPlan runPlan) {
        return runPlan.groups().stream()
                .map(group -> group.stream()
                        .map(info -> info.label() + info.mode().kind() + info.environment())
                        .toList())
                .toList();
    }
}
