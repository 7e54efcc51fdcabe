package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Shard;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Stamps a run with what is known before it starts. */
public final class RunInfoFactory {
    private static final long GIT_SECONDS = 3;

    private RunInfoFactory() {}

    public static String version() {
        return Objects.requireNonNullElse(RunInfoFactory.class.getPackage().getImplementationVersion(), "development");
    }

    public static RunInfo of(Command command, List<String> operands, Settings settings) {
        return of(Parsers.spell(command), operands, settings);
    }

    public static RunInfo of(String command, List<String> operands, Settings settings) {
        // Within 2^53, so that it survives readers that hold every JSON number as a double.
        long seed = settings.find(Options.SEED).orElseGet(() -> new Random().nextLong(1L << 53));
        return new RunInfo(
                version(),
                command,
                Stream.concat(operands.stream(), settings.arguments().stream()).toList(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
                seed,
                settings.find(Options.COMMIT)
                        .orElseGet(() ->
                                checkedOut(settings.find(Options.DIRECTORY).orElse(Path.of(".")))),
                settings.find(Options.LABEL).orElse(""),
                Shard.WHOLE,
                "",
                "",
                false,
                settings.caller(),
                "",
                "");
    }

    /** The commit that git has checked out in a folder; empty if there is no git or no repository. */
    private static String checkedOut(Path folder) {
        try {
            Process git = new ProcessBuilder("git", "rev-parse", "--verify", "--quiet", "HEAD")
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream output = git.getInputStream()) {
                return git.waitFor(GIT_SECONDS, TimeUnit.SECONDS)
                        ? new String(output.readAllBytes(), StandardCharsets.UTF_8).strip()
                        : "";
            } finally {
                git.destroyForcibly();
            }
        } catch (IOException e) {
            return "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "";
        }
    }
}
