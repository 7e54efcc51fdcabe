package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.fork.counter.Origins;
import dev.mark9.internal.fork.grow.RecordingAgent;
import dev.mark9.internal.fork.guard.GuardAgent;
import dev.mark9.internal.fork.platform.TestProtocol;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One side's tests, and the command lines and orders of the JVMs that run them. */
final class TestSide {
    final TestSuite suite;
    final TestTools tools;
    private final Path origins;

    /** The last argument has the internal names of the classes of dependencies that count by their own lines. */
    TestSide(TestSuite suite, TestTools tools, Set<String> libraryClasses) {
        this.suite = suite;
        this.tools = tools;
        Function<List<Path>, Stream<String>> names = entries -> entries.stream()
                .flatMap(entry -> ClassPath.classFiles(entry).stream())
                .map(file -> file.substring(0, file.length() - ".class".length()));
        origins = tools.write(
                ".origins",
                Stream.of(
                                names.apply(suite.testCode()).map(name -> Origins.TESTS + name),
                                names.apply(suite.project()).map(name -> Origins.PROJECT + name),
                                libraryClasses.stream().map(name -> Origins.LIBRARY + name))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining("\n")));
    }

    /** Where its forks run. */
    Side side(String label) {
        return tools.cases
                .side(
                        label,
                        suite,
                        List.of("-Xbootclasspath/a:" + tools.clock, "-javaagent:" + tools.clock + "=" + origins))
                .with(java(), List.of(), List.of(tools.runner));
    }

    private Path java() {
        return tools.cases.java(suite);
    }

    /** The command of a {@code TestRunner} for one of the protocol's actions, without that's two arguments. */
    List<String> command(String action) throws IOException {
        Side side = side("");
        // The counters make every frame larger.
        List<String> command = new ArrayList<>(List.of(
                java().toString(),
                "-Xss4m",
                "-Djava.io.tmpdir=" + Files.createDirectories(tools.workspace.newFile(".tmp"))));
        command.addAll(side.jvmArgs());
        command.addAll(side.ofTests().agent());
        command.addAll(collector());
        if (action.equals(TestProtocol.TIME)) {
            // Both sides then compile after the same calls.
            command.add("-Xbatch");
        } else if (!action.equals(TestProtocol.LIST)) {
            command.addAll(counting());
        }
        Collections.addAll(
                command,
                "-cp",
                side.classPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        return command;
    }

    /**
     * The counters store references all the time, which costs the least with this collector. A small nursery has soon been touched,
     * so page faults do not swamp the few times that are taken of a grown input.
     */
    private List<String> collector() {
        return side("").jvmArgs().stream().anyMatch(argument -> argument.matches("-XX:\\+Use\\w+GC"))
                ? List.of()
                : List.of("-XX:+UseSerialGC", "-Xmn48m");
    }

    private List<String> counting() throws IOException {
        return Stream.concat(tools.jdk.arguments(java()).stream(), Stream.of("-D" + Origins.PROPERTY + "=" + origins))
                .toList();
    }

    /** The further JVM arguments of a fork that grows inputs, whether it counts or times. */
    List<String> forGrowing(boolean counts) throws IOException {
        Path recording = tools.agent(RecordingAgent.class);
        Path guard = tools.agent(GuardAgent.class);
        return Stream.of(
                        List.of(
                                "-Xbootclasspath/a:" + recording + File.pathSeparator + guard,
                                "-javaagent:" + recording + "=" + origins),
                        collector(),
                        counts ? counting() : List.<String>of(),
                        List.of("-javaagent:" + guard))
                .flatMap(List::stream)
                .toList();
    }

    JvmCommand jvm(List<String> command) throws IOException {
        return new JvmCommand(
                command,
                Optional.of(Files.createDirectories(suite.launch().directory())),
                suite.launch().environment());
    }

    /** The file of orders for some steps, after some other entries. */
    Path orders(List<String> first, List<Step> steps) {
        List<String> includes = tools.settings.texts(Options.INCLUDE);
        return write(Stream.of(
                        first.stream(),
                        includes.stream()
                                .limit(1)
                                .map(any -> TestProtocol.REQUIRE + "="
                                        + includes.stream().collect(Collectors.joining(")|(?:", "(?:", ")"))),
                        tools.settings.texts(Options.EXCLUDE).stream().map(regex -> TestProtocol.EXCLUDE + "=" + regex),
                        steps.stream().flatMap(step -> Stream.concat(allowed(step.className()), step.entries())))
                .flatMap(some -> some));
    }

    /** A test as a case. */
    Case asCase(String label, Side side, TestCounts test, Timing timing) {
        Path orders = write(Stream.concat(allowed(test.className()), timing.entries()));
        return tools.cases.of(
                label,
                test.name,
                test.className(),
                orders.toString(),
                timing.way().needsFreshJvm(),
                side);
    }

    private Stream<String> allowed(String className) {
        return selected(className).tests().stream().map(test -> TestProtocol.ALLOW + "=" + test);
    }

    TestSuite.Selected selected(String className) {
        return Objects.requireNonNull(suite.classes().get(className));
    }

    private Path write(Stream<String> entries) {
        return tools.write(
                ".orders",
                Stream.concat(suite.engines().stream().map(engine -> TestProtocol.ENGINE + "=" + engine), entries)
                        .collect(Collectors.joining("\0")));
    }

    /** One step for each class. */
    List<Step> wholeSuite(String action) {
        return suite.classes().keySet().stream()
                .map(name -> Step.of(action, 0, name, Set.of()))
                .toList();
    }
}
