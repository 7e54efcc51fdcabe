package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.measure.launch.Console;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a build's commands in a project's copy, and can end them with all that they started. */
final class BuildRunner {
    private static final int SHOWN_LINES = 25;
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private final Path project;
    private final Path log;
    private final Optional<Instant> deadline;
    private final Console console;
    private volatile @Nullable ChildProcess running;
    private volatile boolean cancelled;
    private final Map<String, String> variables = new HashMap<>();

    BuildRunner(Path project, Path log, Optional<Instant> deadline, Console console) {
        this.deadline = deadline;
        this.project = project;
        this.log = log;
        this.console = console;
    }

    /** Runs Maven or Gradle through the project's wrapper, or as it is installed if there is none that can start. */
    void runTool(String wrapperName, String installed, List<String> arguments) throws IOException {
        List<String> tool = WINDOWS ? List.of("cmd", "/c", installed) : List.of(installed);
        Optional<Path> script = Stream.of(WINDOWS ? new String[] {".cmd", ".bat"} : new String[] {""})
                .map(suffix -> project.resolve(wrapperName + suffix))
                .filter(Files::isRegularFile)
                .findFirst();
        if (script.isEmpty()) {
            run(join(tool, arguments));
            return;
        }
        script.get().toFile().setExecutable(true); // a checkout made on Windows may have lost that
        List<String> wrapper = List.of(script.get().toString());
        try {
            run(join(wrapper, arguments));
        } catch (BuildFailed e) {
            if (works(wrapper) || !works(tool)) {
                throw e;
            }
            console.say("The project's " + wrapperName + " cannot start here, so the installed " + installed
                    + " builds instead.");
            try {
                run(join(tool, arguments));
            } catch (BuildFailed again) {
                throw new BuildFailed(again.getMessage() + "\nThe project may need the version of " + installed
                        + " that its " + wrapperName + " names. Let that download it, or put it first on the PATH.");
            }
        }
    }

    /** Notes something about this build that limits a verdict. It is kept with the build. */
    void limit(String notice) throws IOException {
        Files.write(
                project.resolve(Build.NOTICES), List.of(notice), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    void runShell(String command) throws IOException {
        run(WINDOWS ? List.of("cmd", "/c", command) : List.of("sh", "-c", command));
    }

    /** Gives all later commands a variable. */
    void setVariable(String name, String value) {
        variables.put(name, value);
    }

    private static List<String> join(List<String> program, List<String> arguments) {
        return Stream.concat(program.stream(), arguments.stream()).toList();
    }

    private boolean works(List<String> program) throws IOException {
        try {
            run(join(program, List.of("--version")));
            return true;
        } catch (BuildFailed e) {
            return false;
        }
    }

    private void run(List<String> command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(project.toFile()).redirectOutput(log.toFile());

        builder.environment().putAll(variables);
        Git.LOCATION_VARIABLES.forEach(builder.environment()::remove);
        // An enclosing Maven sets them to its own folder and arguments.
        Stream.of("MAVEN_PROJECTBASEDIR", "MAVEN_BASEDIR", "MAVEN_CMD_LINE_ARGS")
                .forEach(builder.environment()::remove);
        int status;
        try {
            ChildProcess child = start(builder);
            Process process = child.process;
            process.getOutputStream().close();
            if (deadline.isPresent()
                    && !process.waitFor(
                            Duration.between(Instant.now(), deadline.get()).toMillis(), TimeUnit.MILLISECONDS)) {
                cancel();
                throw new BadInput("The --time-limit ran out during a build. Raise it. The build had got this far:\n"
                        + excerpt(builder).indent(4).stripTrailing());
            }
            status = process.waitFor();
            child.ending(() -> {}, 0).run();
        } catch (InterruptedException e) {
            cancel();
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while building");
        }
        if (status != 0) {
            Shutdown.checkAfterChild();
            throw new BuildFailed(Path.of(command.get(0)).getFileName() + " ended with exit status " + status + ":\n"
                    + excerpt(builder).indent(4).stripTrailing());
        }
    }

    private synchronized ChildProcess start(ProcessBuilder builder) {
        if (cancelled) {
            throw new CancellationException("The build was stopped");
        }
        try {
            ChildProcess child = new ChildProcess(builder);
            running = child;
            return child;
        } catch (IOException e) {
            throw new BuildFailed(
                    builder.command().get(0) + " could not be started. Install it, or add its wrapper to the project.");
        }
    }

    /** The output from its first error on, or else its end. The copy's folder is left out of file names. */
    private String excerpt(ProcessBuilder builder) throws IOException {
        List<String> words = builder.command().stream()
                .flatMap(argument -> Stream.concat(Stream.of(argument), Stream.of(argument.split("[\\s'\"]+"))))
                .toList();
        List<String> lines = Secrets.inOutputOf(builder, words)
                .apply(new String(Files.readAllBytes(log), StandardCharsets.UTF_8))
                .replace(project + File.separator, "")
                .replaceAll("\\e\\[[\\d;]*m", "")
                .lines()
                .filter(line -> !line.isBlank() && !line.contains("Picked up JAVA_TOOL_OPTIONS"))
                .toList();
        int from = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).matches("(\\[ERROR]|FAILURE|e: |.*: error:).*"))
                .findFirst()
                .orElse(Math.max(0, lines.size() - SHOWN_LINES));
        return lines.stream()
                .skip(from)
                .takeWhile(line -> !line.contains("-> [Help 1]") || line.length() > "[ERROR] -> [Help 1]".length())
                .limit(SHOWN_LINES)
                .map(line -> Labels.visible(line.replace("\t", "    ")))
                .collect(Collectors.joining("\n"));
    }

    /** Ends the build, from any thread, and waits until it has. */
    synchronized void cancel() {
        cancelled = true;
        ChildProcess child = running;
        if (child != null) {
            List<ProcessHandle> started = child.process.descendants().toList();
            child.ending(() -> {}, 0).run();
            started.forEach(each ->
                    each.onExit().completeOnTimeout(each, 2, TimeUnit.SECONDS).join());
        }
    }
}
