package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.measure.count.Decoder;
import dev.mark9.internal.measure.count.Dumped;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one side's JVMs have said of its tests, round by round. */
final class Answers {
    private final Map<Integer, Map<String, TestCounts>> rounds = new TreeMap<>();
    /** What has been initialised in all rounds, and how many of the project's classes have been loaded. */
    final List<Initialised> initialisers = new ArrayList<>();

    int classes;

    private final Predicate<String> wanted;
    private final UnaryOperator<String> masking;

    /** The initialisers that one test has set off, or the set-up of its class. */
    record Initialised(String className, String test, Dumped counts) {}

    /** The first argument is the user's filter, which an engine that finds its tests late cannot apply. */
    Answers(Predicate<String> wanted, UnaryOperator<String> masking) {
        this.wanted = wanted;
        this.masking = masking;
    }

    /** The tests of a round, in the order in which they ran. */
    Map<String, TestCounts> round(int round) {
        return rounds.computeIfAbsent(round, absent -> new LinkedHashMap<>());
    }

    /** A test's counts in a round; empty unless it has passed there. */
    Optional<TestCounts> counted(int round, String name) {
        return Optional.ofNullable(round(round).get(name)).filter(TestCounts::isCounted);
    }

    /** The rounds and names of the tests that have failed. */
    Set<List<Object>> failures() {
        return rounds.entrySet().stream()
                .flatMap(round -> round.getValue().values().stream()
                        .filter(test -> test.failure != null)
                        .map(test -> List.<Object>of(round.getKey(), test.name)))
                .collect(Collectors.toSet());
    }

    /** Takes in one JVM's file, and gives the steps that it did not finish; empty if it began none. The failure is how the JVM ended. */
    Optional<List<Step>> read(Path file, List<Step> steps, Failure end) throws IOException {
        List<String[]> descriptions = new ArrayList<>();
        Set<String> begun = new HashSet<>();
        String running = null;
        int at = -1;
        try (FileChannel channel = FileChannel.open(file)) {
            // The trees of a large suite would not fit in the heap, and most are never read.
            Decoder in = new Decoder(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            for (int kind = in.index(); kind != TestProtocol.DONE; kind = in.index()) {
                if (kind == TestProtocol.SPOILT) {
                    return Optional.of(rest(steps, at, begun));
                }
                String name = kind == TestProtocol.STEP ? null : in.text();
                running = kind == TestProtocol.BEGUN ? name : null;
                if (name == null) {
                    begun.clear();
                    at++;
                } else if (kind == TestProtocol.BEGUN) {
                    begun.add(name);
                    test(steps.get(at), name);
                } else {
                    readResult(kind, in, steps.get(at), name, descriptions);
                }
            }
            return Optional.of(List.of());
        } catch (BufferUnderflowException e) {
            if (at < 0) {
                return Optional.empty();
            }
        }
        (running == null ? setUp(steps.get(at)) : test(steps.get(at), running)).failure = end;
        return Optional.of(running == null ? steps.subList(at + 1, steps.size()) : rest(steps, at, begun));
    }

    private void readResult(int kind, Decoder in, Step step, String name, List<String[]> descriptions) {
        boolean ofClass = name.endsWith(TestProtocol.SETUP);
        if (kind == TestProtocol.FAILED) {
            Failure.Kind how = in.index() == 1 ? Failure.Kind.TIMEOUT : Failure.Kind.ERROR;
            String[] parts = masking.apply(in.text()).split("\n", 2);
            TestCounts test = ofClass ? setUp(step) : test(step, name);
            test.failure = test.failure != null
                    ? test.failure
                    : new Failure(how, Unmatched.withoutRemedy(parts[0]), parts.length > 1 ? parts[1] : "", "");
        } else if (kind == TestProtocol.TIMED) {
            test(step, name).nanos = in.number();
        } else {
            int passed = in.index();
            Dumped dump = new Dumped(in.block(), descriptions);
            Dumped once = new Dumped(in.block(), descriptions);
            classes += in.index();
            if (once.inside[0] > 0) {
                initialisers.add(new Initialised(step.className(), name, once));
            }
            // Most classes do nothing of the project's between their tests.
            if (!ofClass || dump.inside[0] > 0) {
                TestCounts test = test(step, name);
                test.passed = ofClass ? 1 : test.passed + passed;
                test.dumps.add(dump);
            }
        }
    }

    /** The steps from one on, without the tests that it has begun. */
    private static List<Step> rest(List<Step> steps, int at, Set<String> begun) {
        return Stream.concat(
                        Stream.of(steps.get(at).without(begun)), steps.stream().skip(at + 1L))
                .toList();
    }

    /** JUnit cannot filter every kind of suite, and what runs unasked or a second time does not count. */
    private TestCounts test(Step step, String name) {
        boolean again = step.skipped().contains(name)
                || (name.endsWith(TestProtocol.SETUP) && !step.skipped().isEmpty());
        return wanted.test(name)
                        && !again
                        && (step.only().isEmpty() || step.only().contains(name))
                ? enter(step, name)
                : new TestCounts(name);
    }

    TestCounts setUp(Step step) {
        return enter(step, TestProtocol.setUpOf(step.className()));
    }

    private TestCounts enter(Step step, String name) {
        TestCounts test = round(step.round()).computeIfAbsent(name, TestCounts::new);
        test.classes.add(step.className());
        return test;
    }
}
