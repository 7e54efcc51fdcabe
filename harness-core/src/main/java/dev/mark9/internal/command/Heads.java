package dev.mark9.internal.command;

import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.Settings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Stamps a run with what is known before it starts. */
public final class Heads {
    private Heads() {}

    public static String version() {
        return Objects.requireNonNullElse(Heads.class.getPackage().getImplementationVersion(), "development");
    }

    public static RunHead of(Command command, List<String> operands, Settings settings) {
        // Within 2^53, so that it survives readers that hold every JSON number as a double.
        long seed = settings.find(Options.SEED).orElseGet(() -> new Random().nextLong(1L << 53));
        return new RunHead(
                version(),
                Parsers.spell(command),
                Stream.concat(operands.stream(), settings.arguments().stream()).toList(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
                seed);
    }
}
