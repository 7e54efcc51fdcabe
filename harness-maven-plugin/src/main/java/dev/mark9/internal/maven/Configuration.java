package dev.mark9.internal.maven;

import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Suggestions;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Makes settings of a goal's configuration. A {@code -D} property wins over the POM, so that one run can differ. */
record Configuration(MavenProject project, MavenSession session) {
    private static final String PREFIX = "mark9.";
    private static final Set<String> OTHERS = Set.of("skip", "baseline", "version");

    Settings read(Map<String, List<String>> configured, boolean takesBaseline, Consumer<String> warn) {
        List<String> known = Options.all().stream()
                .filter(option -> !option.equals(Options.BASE))
                .map(Option::camelName)
                .toList();
        for (String property : session.getUserProperties().stringPropertyNames()) {
            String name = property.substring(Math.min(PREFIX.length(), property.length()));
            if (property.startsWith(PREFIX) && !known.contains(name) && !OTHERS.contains(name)) {
                warn.accept("Mark9 has no property " + property + "." + Suggestions.hint(name, known));
            } else if (property.startsWith(PREFIX) && known.contains(name) && !configured.containsKey(name)) {
                warn.accept("This goal does not take " + property + ".");
            } else if (property.equals(PREFIX + "baseline") && !takesBaseline) {
                warn.accept("This goal does not take " + property + ", so it compares nothing. The goal compare does.");
            }
        }
        Settings settings = Settings.DEFAULTS;
        for (Map.Entry<String, List<String>> entry : configured.entrySet()) {
            Option<?> option = Options.named(entry.getKey());
            String typed = session.getUserProperties().getProperty(PREFIX + entry.getKey());
            String property = typed != null || !entry.getValue().isEmpty()
                    ? typed
                    : project.getProperties().getProperty(PREFIX + entry.getKey());
            for (String text : property == null ? entry.getValue() : split(option, property)) {
                settings = settings.with(option, resolve(option, text));
            }
        }
        return settings;
    }

    /** A property holds one text. JVM arguments in it are separated by spaces, and other repeated values by semicolons. */
    private static List<String> split(Option<?> option, String text) {
        if (text.isEmpty()) {
            return List.of();
        }
        return option.repeatable()
                ? List.of(text.strip()
                        .split(
                                option.label().equals("ARG")
                                        ? "\\s+"
                                        : option.equals(Options.PROFILE) ? ";(?![^;:]*=)" : ";",
                                -1))
                : List.of(text);
    }

    /** Paths are relative to the module, wherever Maven was started. */
    private String resolve(Option<?> option, String text) {
        if (option.name().endsWith("cp")) {
            return Arrays.stream(text.split(File.pathSeparator, -1))
                    .filter(entry -> !entry.isEmpty())
                    .map(this::resolve)
                    .collect(Collectors.joining(File.pathSeparator));
        }
        return option.label().matches("FILE|DIR") || (option.label().equals("PATH") && new File(resolve(text)).exists())
                ? resolve(text)
                : text;
    }

    private String resolve(String path) {
        return new File(path).isAbsolute() ? path : new File(project.getBasedir(), path).toString();
    }
}
