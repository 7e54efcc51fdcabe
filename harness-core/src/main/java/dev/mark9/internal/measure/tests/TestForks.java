package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.Deadline;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Selection;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Runs one side's tests, in as many JVMs as their build does. If a test hangs, ends its JVM or leaves a thread at work, another goes on after it. */
final class TestForks {
    /** So many bytecodes take about a second under counting, and a few hundredths without. Where counts only choose what to time, more is not worth it. */
    static final long MOST_WORK = 250_000_000;

    private static final long POLL_MILLIS = 200;
    private static final int LOG_LINES = 20;

    /** How long a test may take unless the user says. Counting makes one that only computes up to a hundred times slower. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** A JVM's start is no test's time, and nor is a framework's. So a poll in which the log of loaded classes grows by this much is free. */
    private static final long LOADING_BYTES = 1000;

    /** But not for longer than this. */
    private static final long LOADING_MILLIS = 180_000;

    private static final Failure UNSKIPPABLE = Failure.abandoned(
            "one of its tests ends its JVM or leaves a thread at work, and JUnit cannot leave that test out, so those after it were not run");

    private final TestSide side;
    private final List<String> first;
    private final Supplier<List<String>> moreArguments;
    private final Workspace workspace;
    private final Settings settings;

    /**
     * Prepares that.
     *
     * @param first orders that come before each JVM's steps
     * @param moreArguments gives each JVM further arguments
     */
    TestForks(TestSide side, List<String> first, Supplier<List<String>> moreArguments) {
        this.side = side;
        this.first = first;
        this.moreArguments = moreArguments;
        workspace = side.tools.workspace;
        settings = side.tools.settings;
    }

    /** The orders that cut a test short at {@link #MOST_WORK}, or none. */
    static List<String> bound(boolean bounded) {
        return bounded ? List.of(TestProtocol.WORK + "=" + MOST_WORK) : List.of();
    }

    static Answers run(TestSide side, List<Step> steps) {
        return new TestForks(side, List.of(), List::of).run(steps);
    }

    Answers run(List<Step> steps) {
        try {
            UnaryOperator<String> masking = side.jvm(side.side("").jvmArgs()).masking();
            Answers answers = new Answers(new Selection(settings).filter(), masking);
            for (List<Step> some : steps.stream()
                    .collect(Collectors.groupingBy(
                            step -> side.selected(step.className()).jvm(), TreeMap::new, Collectors.toList()))
                    .values()) {
                run(some, answers, masking);
            }
            return answers;
        } catch (IOException e) {
            throw BadInput.io("Cannot run the tests", e);
        }
    }

    private void run(List<Step> steps, Answers answers, UnaryOperator<String> masking) throws IOException {
        Deadline deadline = ofOneClass();
        for (List<Step> left = steps; !left.isEmpty(); ) {
            Path file = Files.createFile(workspace.newFile(".tests"));
            Failure end = fork(left, file, masking);
            List<Step> rest = answers.read(file, left, end)
                    .orElseThrow(() -> new BadInput(
                            "The tests" + (side.suite.module().isEmpty() ? "" : " of " + side.suite.module())
                                    + " did not start: " + end));
            Optional<Failure> stuck = rest.size() < left.size()
                    ? Optional.empty()
                    : rest.equals(left) ? Optional.of(UNSKIPPABLE) : deadline.afterStep();
            if (stuck.isPresent()) {
                answers.setUp(rest.get(0)).failure = stuck.get();
                rest = rest.subList(1, rest.size());
            }
            deadline = rest.size() < left.size() ? ofOneClass() : deadline;
            left = rest;
        }
    }

    /** The deadline for all the JVMs that the tests of one class take. */
    private static Deadline ofOneClass() {
        return new Deadline(System::nanoTime, Duration.ZERO, 0);
    }

    /** Runs one JVM, and says how it ended, for the test that may have been running. */
    private Failure fork(List<Step> steps, Path answers, UnaryOperator<String> masking) throws IOException {
        Path log = workspace.newFile(".log");
        Path loaded = workspace.newFile(".loaded");
        List<String> command = side.command(steps.get(0).action());
        command.addAll(moreArguments.get());
        Collections.addAll(
                command,
                "-Xlog:class+load:file=\"" + loaded + "\":none:filecount=0",
                TestProtocol.RUNNER,
                side.orders(first, steps).toString(),
                answers.toString());
        ChildProcess child = side.jvm(command).start(log, workspace.newFile(".args"));
        try {
            Duration timeout = settings.has(Options.TIMEOUT) ? settings.get(Options.TIMEOUT) : PATIENCE;
            if (!await(child, answers.toFile(), loaded.toFile(), timeout)) {
                return Failure.timeout("it", timeout, "", masking.apply(tail(log)));
            }
            if (child.process.exitValue() != 0) {
                Shutdown.checkAfterChild();
            }
            return new Failure(
                    "its JVM ended with exit status " + child.process.exitValue(), "", masking.apply(tail(log)));
        } finally {
            child.ending(() -> {}, 0).run();
        }
    }

    /** Whether a JVM ends before it has been silent for too long. */
    private boolean await(ChildProcess child, File answers, File loaded, Duration timeout) {
        long answered = 0;
        long logged = 0;
        long quietMillis = 0;
        long loadingMillis = 0;
        while (quietMillis <= timeout.toMillis() && loadingMillis <= LOADING_MILLIS) {
            if (child.await(POLL_MILLIS)) {
                return true;
            } else if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The thread that was counting was interrupted");
            } else if (side.tools.secondsLeft.getAsDouble() < 0) {
                throw new BadInput(
                        "The --time-limit ran out while the tests were counted. Raise it, or choose fewer with --include.");
            } else if (answers.length() > answered) {
                quietMillis = 0;
                loadingMillis = 0;
            } else if (answered == 0 || loaded.length() - logged > LOADING_BYTES) {
                loadingMillis += POLL_MILLIS;
            } else {
                quietMillis += POLL_MILLIS;
            }
            answered = answers.length();
            logged = loaded.length();
        }
        return false;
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
