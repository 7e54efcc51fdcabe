package dev.mark9.internal.cli;

import dev.mark9.internal.commands.api.HostJvm;
import dev.mark9.internal.commands.runner.RunnerBridge;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a user's main class in a JVM of its own, with this jar as the agent that puts Mark9 behind JMH's Runner. */
final class Exec {
    private Exec() {}

    /**
     * Runs it, and returns its exit status. If that is 0 although a benchmark failed, it returns the status for a failure.
     *
     * @param words the main class and its arguments
     */
    static int run(Settings settings, List<String> words) {
        List<Path> classPath = ClassPath.parse(settings.all(Options.CP));
        String main = words.get(0);
        try (ClassPath path = new ClassPath(classPath, Runtime.version())) {
            if (path.read(main.replace('.', '/') + ".class").isEmpty()) {
                throw new BadInput(
                        "The class " + main
                                + " is not on the --cp. Give its full name, such as org.example.Benchmarks, and the jars or folders that it needs.");
            } else if (path.read("org/openjdk/jmh/runner/Runner.class").isEmpty()) {
                throw new BadInput("jmh-core is not on the --cp, so " + main + " cannot start JMH's Runner. Add it.");
            }
        }
        List<String> command = new ArrayList<>(List.of(settings.find(Options.JVM)
                .map(Jvms::resolve)
                .orElseGet(Jvms::current)
                .toString()));
        command.addAll(settings.all(Options.JVM_ARG));
        command.add("-javaagent:" + jar() + "="
                + String.join(";", settings.without(Options.CP).arguments()));
        Collections.addAll(
                command, "-cp", classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        command.addAll(words);
        try (Workspace workspace = new Workspace()) {
            Path failures = workspace.newFile(".failures");
            ProcessBuilder builder = new ProcessBuilder(
                            new JvmCommand(command, Optional.empty(), Map.of()).fit(workspace.newFile(".args")))
                    .inheritIO();
            builder.environment().put(RunnerBridge.FAILURE_FILE, failures.toString());
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroy, "mark9-exec"));
            int status = process.onExit().join().exitValue();
            return status == Outcome.DONE && Files.exists(failures) ? Outcome.FAILED : status;
        } catch (IOException e) {
            throw BadInput.io("Cannot start " + command.get(0), e);
        }
    }

    private static Path jar() {
        return HostJvm.origin(Exec.class).orElseThrow();
    }

    /** The arguments with the files among those that come right after the command expanded. */
    static List<String> expand(List<String> arguments) {
        int own = 1
                + (int) arguments.stream()
                        .skip(1)
                        .takeWhile(argument -> argument.startsWith("@"))
                        .count();
        return Stream.concat(
                        ArgumentFiles.expand(arguments.subList(0, own)).stream(),
                        arguments.stream().skip(own))
                .toList();
    }
}
