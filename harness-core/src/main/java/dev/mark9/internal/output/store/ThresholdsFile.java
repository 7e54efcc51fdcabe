package dev.mark9.internal.output.store;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The file in which a project gives benchmarks thresholds of their own: a pattern and a percentage or {@code report-only} on each line. */
public final class ThresholdsFile {
    private static final String USUAL_NAME = "mark9-thresholds.txt";
    private static final Pattern RULE = Pattern.compile("(.*?\\H)\\h+((?i:report-only)|[+.,\\d]+\\h*%?)(\\h+#.*)?");
    private static final Pattern MARGINS = Pattern.compile("^\\h+|\\h+$");

    private ThresholdsFile() {}

    /**
     * The settings with the file's rules before those that were given as options.
     *
     * @param folder where the search for the usual file begins; it goes up as far as the root of the git checkout
     */
    public static Settings addTo(Settings given, Path folder) {
        Optional<Path> file = given.find(Options.THRESHOLDS)
                .or(() -> find(folder.toAbsolutePath().normalize()));
        if (file.isEmpty()) {
            return given;
        }
        Settings settings = read(file.get(), given.without(Options.THRESHOLDS).without(Options.THRESHOLD_FOR));
        for (String rule : given.texts(Options.THRESHOLD_FOR)) {
            settings = settings.with(Options.THRESHOLD_FOR, rule);
        }
        return settings;
    }

    private static Optional<Path> find(Path folder) {
        List<Path> folders =
                Stream.iterate(folder, Objects::nonNull, Path::getParent).toList();
        Path top = folders.stream()
                .filter(each -> Files.exists(each.resolve(".git")))
                .findFirst()
                .orElse(folder);
        return folders.stream()
                .filter(each -> each.startsWith(top))
                .map(each -> each.resolve(USUAL_NAME))
                .filter(Files::exists)
                .findFirst();
    }

    private static Settings read(Path file, Settings before) {
        Settings settings = before;
        try (BufferedReader in = TextFiles.open(file)) {
            int number = 0;
            for (String text = in.readLine(); text != null; text = in.readLine()) {
                number++;
                String line = MARGINS.matcher(text).replaceAll("");
                if (!line.isEmpty() && !line.startsWith("#")) {
                    settings = with(settings, line, file + ", line " + number + ": ");
                }
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + file, e);
        }
        return settings;
    }

    private static Settings with(Settings settings, String line, String where) {
        Matcher rule = RULE.matcher(line);
        if (!rule.matches() || line.contains("\uFFFD")) {
            throw new BadInput(
                    where
                            + "write a pattern and then a percentage or report-only, as in 'Parser 10%', and save the file as UTF-8.");
        }
        try {
            return rule.group(2).equalsIgnoreCase("report-only")
                    ? settings.with(Options.REPORT_ONLY, rule.group(1))
                    : settings.with(Options.THRESHOLD_FOR, rule.group(1) + "=" + rule.group(2));
        } catch (BadInput e) {
            throw new BadInput(
                    where + Objects.requireNonNullElse(e.getCause(), e).getMessage() + ".", e);
        }
    }
}
