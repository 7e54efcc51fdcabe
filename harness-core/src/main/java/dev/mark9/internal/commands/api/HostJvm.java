package dev.mark9.internal.commands.api;

import dev.mark9.internal.commands.app.Outputs;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.output.report.Screen;
import java.io.File;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The JVM that the API is called in. */
public final class HostJvm {
    /** A test suite measures again and again on the same JVMs, and would spend a third of its time calibrating them. */
    public static final Map<Calibrations.Key, Calibration> CALIBRATED = new ConcurrentHashMap<>();

    private HostJvm() {}

    static RunData measure(Plan plan, RunInfo info, Settings settings, Console console) {
        Outputs outputs = new Outputs(settings, Writer.nullWriter(), Screen.PLAIN);
        outputs.check(List.of());
        Pipeline pipeline = new Pipeline(settings, console, CALIBRATED);
        RunData run = pipeline.run(plan, info);
        try {
            if (settings.has(Options.OUTPUT)) {
                outputs.deliver(List.of(run), false);
            }
        } finally {
            pipeline.save(run);
        }
        return run;
    }

    /** The jar or folder that a class came from. */
    public static Optional<Path> origin(Class<?> type) {
        return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
                .map(CodeSource::getLocation)
                .flatMap(HostJvm::file);
    }

    /**
     * Everything that these classes can see, as one class path. Launchers keep it in different places: in a class loader
     * of their own, on the module path with patches, or in the property, perhaps as one jar whose manifest has the rest.
     */
    public static List<Path> classPath(List<Class<?>> classes) {
        List<Path> entries = new ArrayList<>();
        for (Class<?> type : classes) {
            origin(type).ifPresent(entries::add);
            for (ClassLoader loader = type.getClassLoader(); loader != null; loader = loader.getParent()) {
                if (loader instanceof URLClassLoader urls) {
                    Arrays.stream(urls.getURLs()).forEach(url -> file(url).ifPresent(entries::add));
                }
            }
        }
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (argument.startsWith("--patch-module=")) {
                entries.addAll(split(argument.replaceFirst("--patch-module=[^=]*=", "")));
            }
        }
        ModuleLayer.boot().configuration().modules().stream()
                .flatMap(module -> module.reference().location().stream())
                .filter(location -> "file".equals(location.getScheme()))
                .map(Path::of)
                .sorted()
                .forEach(entries::add);
        entries.addAll(split(System.getProperty("java.class.path", "")));
        return entries.stream()
                .filter(Files::exists)
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .toList();
    }

    private static List<Path> split(String path) {
        return Arrays.stream(path.split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry))
                .toList();
    }

    private static Optional<Path> file(URL url) {
        if (!url.getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Path.of(url.toURI()));
        } catch (URISyntaxException | IllegalArgumentException e) {
            return Optional.of(Path.of(url.getPath())); // some launchers leave spaces unescaped
        }
    }
}
