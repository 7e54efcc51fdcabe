package dev.mark9.internal.measure.launch;

import dev.mark9.Blackhole;
import dev.mark9.Mode;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.define.jmh.JmhCases;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.CompilerHint;
import dev.mark9.internal.fork.worker.Worker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fork's command line. It leaves the collector, the heap and the JIT's policy at the JVM's defaults. */
public final class ForkCommand {

    /** What the JVM's parser of compile commands accepts. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w$.]+|\\*|<init>");

    /**
     * Other arguments may run an agent, open a port, choose a class data archive, or change what the JDK's classes are. ZGC takes
     * the initial heap from the system at once.
     */
    private static final Pattern HARMLESS =
            Pattern.compile("-D(?!com\\.sun\\.management\\.).*|-X(mx|ms|mn|ss).*|-ea|-da|-server|-XX:\\+Use(?!Z)\\w+GC|"
                    + JitPlans.ARGUMENT);

    private static final String WORKER_PACKAGE = Worker.class.getPackageName() + ".";
    /** Harness code that runs only between samples. Compiling it would look like the benchmark's warm-up. */
    static final List<CompilerHint> INTERPRETED = List.of(
            new CompilerHint("exclude", WORKER_PACKAGE + "sampler.Sampler", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "sampler.WorkerThreads", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "state.Counters", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.ProcFile", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.ThreadMonitor", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.CpuMonitor", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.PauseDetector", "*"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.Monitors", "read"),
            new CompilerHint("exclude", WORKER_PACKAGE + "monitor.CoreProbe", "read"));

    private ForkCommand() {}

    /** What those variables hold here. */
    public static String optionVariables() {
        return ChildProcess.OPTION_VARIABLES.stream()
                .map(name -> System.getenv().getOrDefault(name, ""))
                .collect(Collectors.joining(" "));
    }

    /** Whether a case's JVM starts as any other does, and that start is not what is measured. */
    static boolean startsPlainly(Case subject) {
        return !subject.mode().is(Mode.COLD_START)
                && subject.side().ofTests().agent().isEmpty()
                && subject.jvmArgs().stream().allMatch(HARMLESS.asMatchPredicate());
    }

    /** The executable and all its arguments. */
    public static List<String> of(Case subject, boolean compilerBlackholes, Workspace workspace) throws IOException {
        List<String> command = new ArrayList<>(List.of(subject.side().java().toString(), "-XX:CompileCommand=quiet"));
        List<CompilerHint> hints = new ArrayList<>(INTERPRETED);
        if (compilerBlackholes) {
            command.add("-XX:+UnlockExperimentalVMOptions");
            command.add("-Ddev.mark9.compilerBlackholes=true");
        }
        hints.add(new CompilerHint(CompilerHint.BLACKHOLE, Blackhole.class.getName(), "vanish"));
        hints.add(new CompilerHint("inline", Blackhole.class.getName(), "consume"));
        hints.add(new CompilerHint("dontinline", Blackhole.class.getName(), "consumeCpu"));
        hints.addAll(forcedInlining(subject));
        hints.addAll(subject.side().hints());
        hints.stream()
                .filter(hint -> compilerBlackholes || !hint.command().equals(CompilerHint.BLACKHOLE))
                .filter(hint -> PLAIN_NAME.matcher(hint.className()).matches()
                        && PLAIN_NAME.matcher(hint.method()).matches())
                .forEach(hint -> command.add(
                        "-XX:CompileCommand=" + hint.command() + "," + hint.className() + "::" + hint.method()));
        command.addAll(subject.jvmArgs());
        command.addAll(subject.side().ofTests().agent());
        command.addAll(JmhCases.lastJvmArgs(subject, compilerBlackholes));
        command.add("-cp");
        command.add(Stream.of(
                        Stream.of(workspace.workerJar()),
                        subject.side().classPath().stream(),
                        subject.side().warmups().stream().flatMap(other -> other.side().classPath().stream()))
                .flatMap(entries -> entries)
                .distinct()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
        command.add(Worker.class.getName());
        return command;
    }

    /** A benchmark is inlined into its loop whatever its size, unless its author said otherwise. */
    private static List<CompilerHint> forcedInlining(Case subject) {
        return subject.definition().calls().stream()
                .flatMap(call -> call.inlined().stream().map(owner -> new CompilerHint("inline", owner, call.method())))
                .filter(forced -> subject.side().hints().stream()
                        .noneMatch(hint -> hint.className().equals(forced.className())
                                && hint.method().equals(forced.method())))
                .toList();
    }
}
