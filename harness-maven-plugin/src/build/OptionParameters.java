import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes each goal's base class, with a parameter for every option of its command, into the folder that is given. */
final class OptionParameters {
    private OptionParameters() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0], "dev/mark9/internal/maven"));
        for (var goal : Map.of(
                        "RunOptions",
                        Command.RUN,
                        "CheckOptions",
                        Command.CHECK,
                        "CountOptions",
                        Command.COUNT,
                        "GrowOptions",
                        Command.GROW,
                        "ListOptions",
                        Command.LIST,
                        "CompareOptions",
                        Command.COMPARE)
                .entrySet()) {
            Path file = folder.resolve(goal.getKey() + ".java");
            String source = source(goal.getKey(), goal.getValue());
            if (!Files.exists(file) || !Files.readString(file).equals(source)) {
                Files.writeString(file, source);
            }
        }
    }

    private static String source(String name, Command command) {
        StringBuilder fields = new StringBuilder();
        StringBuilder entries = new StringBuilder();
        for (Option<?> option : Options.of(command)) {
            if (option.equals(Options.BASE)) {
                continue; // the baseline parameter stands for it
            }
            String field = option.camelName();
            String help =
                    option.description() + (option.fallback().isEmpty() ? "" : " Default: " + option.fallback() + ".");
            // Maven would cut a list's text at every comma, so a repeatable option takes its element as it stands.
            fields.append(
                    option.repeatable()
                            ? "    /** %s Text or nested elements; the property is mark9.%s. */%n    @Parameter private PlexusConfiguration %s;%n"
                                    .formatted(escape(help), field, field)
                            : "    /** %s */%n    @Parameter(property = \"mark9.%s\") private String %s;%n"
                                    .formatted(escape(help), field, field));
            entries.append("        values.put(\"%s\", texts(%s));%n".formatted(field, field));
        }
        return """
                package dev.mark9.internal.maven;

                import java.util.HashMap;
                import java.util.List;
                import java.util.Map;
                import org.apache.maven.plugins.annotations.Parameter;
                import org.codehaus.plexus.configuration.PlexusConfiguration;

                /** Generated from core's table of options. */
                public abstract class %s extends Mark9Mojo {
                %s
                    @Override
                    final Map<String, List<String>> configured() {
                        Map<String, List<String>> values = new HashMap<>();
                %s        return values;
                    }
                }
                """.formatted(name, fields, entries);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("*", "&#42;")
                .replace("\\", "&#92;")
                .replace("@", "&#64;");
    }
}
