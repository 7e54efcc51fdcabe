import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the extension, with a property for every option, and a base class for each task, into the folder that is given. */
final class TaskOptions {
    private static final Map<String, Command> TASKS = Map.of(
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
            Command.COMPARE);
    private static final String HEAD =
            "package dev.mark9.internal.gradle;\n\n/** Generated from core's table of options. */\n";

    private TaskOptions() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0], "dev/mark9/internal/gradle"));
        write(folder, "Mark9Options", extension());
        for (Map.Entry<String, Command> task : TASKS.entrySet()) {
            write(folder, task.getKey(), task(task.getKey(), task.getValue()));
        }
    }

    private static void write(Path folder, String name, String source) throws IOException {
        Path file = folder.resolve(name + ".java");
        if (!Files.exists(file) || !Files.readString(file).equals(HEAD + source)) {
            Files.writeString(file, HEAD + source);
        }
    }

    /** The baseline stands for --base. */
    private static String each(List<Option<?>> options, Function<Option<?>, String> source) {
        return options.stream()
                .filter(option -> !option.equals(Options.BASE))
                .map(source)
                .collect(Collectors.joining());
    }

    /** A value may be of any type, so that a script can give a number or a file as it is. */
    private static String extension() {
        List<Option<?>> options = Options.all().stream()
                .filter(option -> TASKS.values().stream().anyMatch(option.commands()::contains))
                .toList();
        return "public interface Mark9Options {\n    org.gradle.api.provider.Property<Object> getBaseline();\n"
                + each(
                        options,
                        option -> "    org.gradle.api.provider.%s get%s();\n"
                                .formatted(
                                        option.isFlag()
                                                ? "Property<Boolean>"
                                                : option.repeatable() ? "ListProperty<Object>" : "Property<Object>",
                                        name(option)))
                + "}\n";
    }

    private static String task(String name, Command command) {
        return """
                public abstract class %s extends Mark9Task {
                    @Override
                    String command() {
                        return "%s";
                    }

                    @Override
                    java.util.Map<String, org.gradle.api.provider.Provider<?>> properties(Mark9Options extension) {
                        java.util.Map<String, org.gradle.api.provider.Provider<?>> properties = new java.util.TreeMap<>();
                %s        return properties;
                    }
                %s}
                """.formatted(
                        name,
                        command,
                        each(
                                Options.of(command),
                                option -> "        properties.put(\"%s\", extension.get%s());\n"
                                        .formatted(option.flag(), name(option))),
                        each(
                                Options.of(command),
                                option -> setter(option, option.name(), name(option))
                                        + (option.equals(Options.PROFILE) ? setter(option, "prof", "Prof") : "")));
    }

    private static String setter(Option<?> option, String typed, String method) {
        String help = option.description()
                + (option.isFlag() || option.fallback().isEmpty() ? "" : " Default: " + option.fallback() + ".");
        return """

                    @org.gradle.api.tasks.options.Option(option = "%s", description = "%s")
                    public void take%s(%s value) {
                        take("%s", value);
                    }
                """.formatted(
                        typed,
                        help.replace("\\", "\\\\").replace("\"", "\\\""),
                        method,
                        option.isFlag() ? "boolean" : option.repeatable() ? "java.util.List<String>" : "String",
                        option.flag());
    }

    private static String name(Option<?> option) {
        return option.camelName().substring(0, 1).toUpperCase(Locale.ROOT)
                + option.camelName().substring(1);
    }
}
