package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.Parameter;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.fork.worker.ParameterValues;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gets the values of parameters from their methods, each in a JVM of its own, so that no user code runs in this one. */
final class ComputedParameters {
    private static final int SHOWN_LINES = 3;

    private final Settings settings;
    private final Side side;
    private final Map<String, List<String>> known = new HashMap<>();

    ComputedParameters(Settings settings, Side side) {
        this.settings = settings;
        this.side = side;
    }

    /** The benchmark with those values among its parameters' own. A method is not called if -p replaces its values. */
    Definition addTo(Definition definition) {
        List<Parameter> parameters = definition.parameters().stream()
                .map(each -> settings.all(Options.PARAM).stream()
                                .anyMatch(given -> given.getKey().equals(each.name()))
                        ? each
                        : new Parameter(
                                each.name(),
                                each.type(),
                                each.constants(),
                                Stream.concat(
                                                each.values().stream(),
                                                each.sources().stream()
                                                        .flatMap(source -> known
                                                                .computeIfAbsent(
                                                                        source
                                                                                + definition
                                                                                        .traits()
                                                                                        .jvmArgs(),
                                                                        key -> call(
                                                                                source,
                                                                                definition
                                                                                        .traits()
                                                                                        .jvmArgs()))
                                                                .stream()))
                                        .toList(),
                                List.of()))
                .toList();
        return new Definition(definition.name(), definition.calls(), parameters, definition.traits());
    }

    private List<String> call(String method, List<String> jvmArgs) {
        try {
            Path values = Files.createTempFile("mark9-values", "");
            Path log = Files.createTempFile("mark9-values", ".log");
            Path arguments = Files.createTempFile("mark9-values", ".args");
            try {
                return call(method, jvmArgs, values, log, arguments);
            } finally {
                Files.delete(arguments);
                Files.delete(values);
                Files.delete(log);
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot get the values of " + method, e);
        }
    }

    private List<String> call(String method, List<String> jvmArgs, Path values, Path log, Path arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(side.java().toString()));
        command.addAll(jvmArgs);
        command.addAll(side.jvmArgs());
        Path own = Path.of(URI.create(ParameterValues.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Collections.addAll(
                command,
                "-cp",
                Stream.concat(side.classPath().stream(), Stream.of(own))
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)),
                ParameterValues.class.getName(),
                method,
                values.toString());
        JvmCommand jvm = new JvmCommand(command, side.directory().or(() -> settings.find(Options.DIRECTORY)), Map.of());
        ChildProcess child = jvm.start(log, arguments);
        boolean ended = child.await(settings.get(Options.TIMEOUT).toMillis());
        child.ending(() -> {}, 0).run();
        if (!ended) {
            throw new BadInput("The parameter's method " + method + " did not return within the --timeout.");
        } else if (child.process.exitValue() != 0) {
            throw new BadInput("The parameter's method " + method + " failed: "
                    + Labels.visible(jvm.masking()
                            .apply(new String(Files.readAllBytes(log), Charset.defaultCharset()))
                            .lines()
                            .collect(Collectors.collectingAndThen(
                                    Collectors.toList(),
                                    lines -> String.join(
                                            " ",
                                            lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()))))));
        }
        String[] parts = Files.readString(values).split("\0", -1);
        return List.of(parts).subList(0, parts.length - 1);
    }
}
