package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.Deadline;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.fork.counter.Origins;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.measure.count.CountingJdk;
import dev.mark9.internal.measure.count.Decoder;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs one side's tests in JVMs that count. If a test hangs, ends its JVM or leaves a thread at work, another goes on after it. */
final class TestForks {
    private static final long POLL_MILLIS = 200;
    private static final int LOG_LINES = 20;

    /** How long a test may take unless the user says. Counting makes one that only computes up to a hundred times slower. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** How much longer a test gets if it has ended in time on the other side. */
    private static final int MORE_PATIENCE = 4;

    private static final Failure UNSKIPPABLE = Failure.abandoned(
            "one of its tests ends its JVM or leaves a thread at work, and JUnit cannot leave that test out, so those after it were not run");

    private final TestSuite suite;
    private final Settings settings;
    private final Workspace workspace;
    private final CountingJdk jdk;
    private final Path runner;
    private final DoubleSupplier secondsLeft;
    private final UnaryOperator<String> masking;

    /**
     * The tests of one class, once.
     *
     * @param only the names of those to run; empty for all
     * @param skipped those that an earlier JVM has begun
     */
    record Step(int round, String className, Set<String> only, Set<String> skipped) {
        Step(int round, String className, Set<String> only) {
            this(round, className, only, Set.of());
        }
    }

    TestForks(
            TestSuite suite,
            Settings settings,
            Workspace workspace,
            CountingJdk jdk,
            Path runner,
            DoubleSupplier secondsLeft) {
        this.suite = suite;
        this.settings = settings;
        this.workspace = workspace;
        this.jdk = jdk;
        this.runner = runner;
        this.secondsLeft = secondsLeft;
        masking = jvm(Stream.concat(suite.launch().jvmArgs().stream(), settings.all(Options.JVM_ARG).stream())
                        .toList())
                .masking();
    }

    /** The same side for a second try. */
    TestForks patient() {
        return new TestForks(
                suite,
                settings.withDefault(Options.TIMEOUT, MORE_PATIENCE * PATIENCE.toSeconds() + "s"),
                workspace,
                jdk,
                runner,
                secondsLeft);
    }

    /** One step for each class that may hold tests. */
    List<Step> wholeSuite(int round) {
        return suite.classes().keySet().stream()
                .map(name -> new Step(round, name, Set.of()))
                .toList();
    }

    /** The tests of each round, by name. If they are only listed they have no counts. */
    Map<Integer, Map<String, TestCounts>> run(List<Step> steps, boolean onlyList) {
        Map<Integer, Map<String, TestCounts>> rounds = new TreeMap<>();
        Deadline deadline = ofOneClass();
        try {
            for (List<Step> left = steps; !left.isEmpty(); ) {
                Path answers = Files.createFile(workspace.newFile(".tests"));
                List<Step> rest = read(answers, left, rounds, fork(left, onlyList, answers));
                Optional<Failure> stuck = rest.size() < left.size()
                        ? Optional.empty()
                        : rest.equals(left) ? Optional.of(UNSKIPPABLE) : deadline.afterStep();
                if (stuck.isPresent()) {
                    setUp(rounds, rest.get(0)).failure = stuck.get();
                    rest = rest.subList(1, rest.size());
                }
                deadline = rest.size() < left.size() ? ofOneClass() : deadline;
                left = rest;
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot run the tests", e);
        }
        return rounds;
    }

    /** The deadline for all the JVMs that the tests of one class take. */
    private static Deadline ofOneClass() {
        return new Deadline(System::nanoTime, Duration.ZERO, 0);
    }

    /** Runs one JVM, and says how it ended, for the test that may have been running. */
    private Failure fork(List<Step> steps, boolean onlyList, Path answers) throws IOException {
        Path log = workspace.newFile(".log");
        List<String> entries = new ArrayList<>();
        for (Step step : steps) {
            step.only.forEach(name -> entries.add(TestProtocol.ONLY + "=" + name));
            step.skipped.forEach(name -> entries.add(TestProtocol.SKIP + "=" + name));
            entries.add(TestProtocol.SEED + "=" + step.round);
            entries.add((onlyList ? TestProtocol.LIST : TestProtocol.RUN) + "=" + step.className);
        }
        Path java = new TestCases(settings, runner).java(suite);
        // The counters make every frame larger.
        List<String> command = new ArrayList<>(List.of(java.toString(), "-Xss4m"));
        command.addAll(suite.launch().jvmArgs());
        command.addAll(settings.all(Options.JVM_ARG));
        if (!onlyList) {
            if (command.stream().noneMatch(argument -> argument.matches("-XX:\\+Use\\w+GC"))) {
                // The counters store references all the time, which costs the least with this collector.
                command.add("-XX:+UseSerialGC");
            }
            command.addAll(jdk.arguments(java));
            command.add("-D" + Origins.PROPERTY + "=" + origins());
        }
        Collections.addAll(
                command,
                "-cp",
                Stream.concat(suite.classPath().stream(), Stream.of(runner))
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)),
                TestProtocol.RUNNER,
                Files.writeString(workspace.newFile(".orders"), String.join("\0", entries))
                        .toString(),
                answers.toString());
        Files.createDirectories(suite.launch().directory());
        ChildProcess child = jvm(command).start(log, workspace.newFile(".args"));
        try {
            return await(child, answers, log);
        } finally {
            child.ending(() -> {}, 0).run();
        }
    }

    private JvmCommand jvm(List<String> command) {
        return new JvmCommand(
                command, Optional.of(suite.launch().directory()), suite.launch().environment());
    }

    private Failure await(ChildProcess child, Path answers, Path log) throws IOException {
        Duration timeout = settings.has(Options.TIMEOUT) ? settings.get(Options.TIMEOUT) : PATIENCE;
        long size = 0;
        long quietMillis = 0;
        while (!child.await(POLL_MILLIS)) {
            long now = Files.size(answers);
            // The JVM's own start is no test's time.
            quietMillis = now == size ? quietMillis + POLL_MILLIS : 0;
            size = now;
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The thread that was counting was interrupted");
            } else if (secondsLeft.getAsDouble() < 0) {
                throw new BadInput(
                        "The --time-limit ran out while the tests were counted. Raise it, or choose fewer with --include.");
            } else if (quietMillis > (size == 0 ? Math.max(timeout.toMillis(), 60_000) : timeout.toMillis())) {
                return Failure.timeout("it", timeout, "", masking.apply(tail(log)));
            }
        }
        if (child.process.exitValue() != 0) {
            Shutdown.checkAfterChild();
        }
        return new Failure("its JVM ended with exit status " + child.process.exitValue(), "", masking.apply(tail(log)));
    }

    private Path origins() throws IOException {
        Function<List<Path>, Stream<String>> names = entries -> entries.stream()
                .flatMap(entry -> ClassPath.classFiles(entry).stream())
                .map(file -> file.substring(0, file.length() - ".class".length()));
        return Files.write(
                workspace.newFile(".origins"),
                Stream.concat(
                                names.apply(suite.testCode()).map(name -> Origins.TESTS + name),
                                names.apply(suite.project()).map(name -> Origins.PROJECT + name))
                        .toList());
    }

    /** Adds one JVM's answers to the rounds, and gives the steps that it did not finish. */
    private List<Step> read(Path answers, List<Step> steps, Map<Integer, Map<String, TestCounts>> rounds, Failure end)
            throws IOException {
        List<String[]> descriptions = new ArrayList<>();
        Set<String> begun = new HashSet<>();
        TestCounts running = null;
        int at = -1;
        try (FileChannel channel = FileChannel.open(answers)) {
            // The trees of a large suite would not fit in the heap, and most are never read.
            Decoder in = new Decoder(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            for (int kind = in.index(); kind != TestProtocol.DONE; kind = in.index()) {
                if (kind == TestProtocol.STEP) {
                    begun.clear();
                    running = null;
                    at++;
                } else if (kind == TestProtocol.BEGUN) {
                    String name = in.text();
                    // JUnit cannot filter every kind of suite, and what runs a second time does not count.
                    running = steps.get(at).skipped.contains(name)
                            ? new TestCounts(name)
                            : test(rounds, steps.get(at), name);
                    begun.add(running.name);
                } else if (kind == TestProtocol.SPOILT) {
                    return rest(steps, at, begun);
                } else if (kind == TestProtocol.BROKEN) {
                    setUp(rounds, steps.get(at)).failure = failure(in.text());
                } else {
                    TestCounts ended = Objects.requireNonNull(running);
                    ended.passed += in.index();
                    String fault = in.text();
                    ended.failure = fault.isEmpty() ? ended.failure : failure(fault);
                    ended.dumps.add(new Dumped(in.block(), descriptions));
                    running = null;
                }
            }
            return List.of();
        } catch (BufferUnderflowException e) {
            if (at < 0) {
                throw new BadInput(
                        "The tests" + (suite.module().isEmpty() ? "" : " of " + suite.module()) + " did not start: "
                                + end,
                        e);
            }
        }
        (running == null ? setUp(rounds, steps.get(at)) : running).failure = end;
        return running == null ? steps.subList(at + 1, steps.size()) : rest(steps, at, begun);
    }

    /** The steps from one on, without the tests that it has begun. */
    private static List<Step> rest(List<Step> steps, int at, Set<String> begun) {
        Step last = steps.get(at);
        Set<String> skipped = new HashSet<>(begun);
        skipped.addAll(last.skipped);
        return Stream.concat(
                        Stream.of(new Step(last.round, last.className, last.only, skipped)),
                        steps.stream().skip(at + 1L))
                .toList();
    }

    private static TestCounts test(Map<Integer, Map<String, TestCounts>> rounds, Step step, String name) {
        TestCounts test =
                rounds.computeIfAbsent(step.round, round -> new TreeMap<>()).computeIfAbsent(name, TestCounts::new);
        test.classes.add(step.className);
        return test;
    }

    private static TestCounts setUp(Map<Integer, Map<String, TestCounts>> rounds, Step step) {
        return test(rounds, step, step.className.replace('$', '.') + "." + TestCounts.SETUP);
    }

    private Failure failure(String text) {
        String[] parts = masking.apply(text).split("\n", 2);
        return new Failure(parts[0].replaceFirst("; add its library.*", ""), parts.length > 1 ? parts[1] : "", "");
    }

    private static String tail(Path log) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
            byte[] bytes = new byte[(int) Math.min(file.length(), 200L * LOG_LINES)];
            file.seek(file.length() - bytes.length);
            file.readFully(bytes);
            List<String> lines =
                    new String(bytes, StandardCharsets.UTF_8).lines().toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES), lines.size()));
        }
    }
}
