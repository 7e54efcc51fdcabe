package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.output.store.CacheFolder;
import dev.mark9.internal.output.store.Journal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The pairs of a comparison that ended without all its verdicts. They are kept for a day, for {@code --until-decided} to go on from. */
final class UndecidedPairs {
    private static final Duration KEPT = Duration.ofDays(1);

    private final Path folder = CacheFolder.entry("undecided");
    private final Path name;

    /** Finds the place for those of one comparison. The last argument is a checksum of the sides' files that are not classes. */
    UndecidedPairs(Plan plan, Settings settings, String resources) {
        name = folder.resolve(CacheFolder.nameFor(List.of(
                RunInfoFactory.version(),
                Resumption.classes(plan),
                resources,
                Resumption.significant(settings.arguments()).toString(),
                plan.cases().stream()
                        .map(each -> each.label() + each.side().java() + each.jvmArgs())
                        .toList()
                        .toString())));
    }

    static boolean areWorthKeeping(RunData run, Settings settings) {
        return run.run().isComparison()
                && run.complete()
                && !settings.has(Options.FORKS)
                && !settings.isSmoke()
                && run.comparisons().stream()
                        .anyMatch(each -> each.pairs() > 0 && (each.mayBeSlower() || each.mayBeFaster()));
    }

    Optional<Journal.Contents> read() {
        return Optional.of(Journal.beside(name)).filter(Files::isRegularFile).map(Journal::read);
    }

    /** It is only a cache, so nothing is said if it cannot be written. */
    void write(Journal.Contents contents) {
        for (File old : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (Instant.ofEpochMilli(old.lastModified()).isBefore(Instant.now().minus(KEPT))) {
                old.delete();
            }
        }
        new Journal(name, contents.runPlan(), contents.events(), complaint -> {}).close();
    }
}
