package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.judge.growth.Climb;
import dev.mark9.internal.judge.growth.Search;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;

/** Grows what a project's tests pass to it, suite by suite, within one budget. */
public final class InputSearch {
    /** The tests that are recorded: at most so many, with so many bytecodes each and in all. */
    private static final int MAX_TESTS = 400;

    private static final double TEST_BYTECODES = 1e8;
    private static final double ALL_BYTECODES = 3e8;

    /** With no old side, so many places are enough to start on. */
    private static final int MAX_PLACES = 10;

    private final Settings settings;
    private final Console console;
    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final List<String> troubles = new ArrayList<>();
    private final Set<String> refused = new TreeSet<>();
    private final Set<String> seeded = new HashSet<>();
    private long tries;
    private int inputs;
    private long nanos;

    /**
     * A suite's tests that are worth growing.
     *
     * @param tests the best first, each with what it is called in results
     * @param watched the changed methods; empty if there is no old side
     */
    public record Seeds(List<TestSide> sides, Map<TestCounts, String> tests, Set<String> watched) {}

    public InputSearch(Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
    }

    /** The time for the search itself. A number of tries takes its place, unless it is given too. */
    private double budgetNanos(boolean alone) {
        return settings.has(Options.GROW)
                ? (double) settings.get(Options.GROW).toNanos()
                : settings.has(Options.GROW_TRIES)
                        ? Double.POSITIVE_INFINITY
                        : (double) (alone ? Options.GROW_ALONE : Options.GROW_IN_COMPARE).toNanos();
    }

    /** Searches. In a comparison the first finding ends it. The last argument gives what is left of the command's time limit. */
    public void run(List<Seeds> suites, DoubleSupplier secondsLeft) {
        List<Seeds> open =
                suites.stream().filter(suite -> !suite.tests.isEmpty()).toList();
        for (int i = 0; i < open.size(); i++) {
            Seeds suite = open.get(i);
            boolean alone = suite.sides.size() == 1;
            double time = Math.min(budgetNanos(alone) - (double) nanos, 0.5e9 * secondsLeft.getAsDouble())
                    / (open.size() - i);
            long most = (settings.find(Options.GROW_TRIES).orElse(Integer.MAX_VALUE) - tries) / (open.size() - i);
            if (time > 0 && most > 0 && !isDone(alone)) {
                try {
                    search(suite, alone, time, most);
                } catch (ForkFailed e) {
                    troubles.add("The search for slow inputs ended early, because "
                            + e.failure().cause() + ".");
                }
            }
        }
        console.status("");
    }

    private boolean isDone(boolean alone) {
        return findings.size() >= (alone ? MAX_PLACES : 1);
    }

    private void search(Seeds suite, boolean alone, double time, long most) {
        console.status("Growing the tests' inputs");
        Map<String, TestCounts> tests = new LinkedHashMap<>();
        double bytecodes = 0;
        for (TestCounts test : suite.tests.keySet()) {
            if (tests.size() < MAX_TESTS
                    && test.cost() < TEST_BYTECODES
                    && bytecodes + test.cost() < ALL_BYTECODES
                    && !test.name.endsWith(TestProtocol.SETUP)) {
                tests.put(test.name, test);
                bytecodes += test.cost();
            }
        }
        try (GrowForks forks = new GrowForks(suite.sides, List.copyOf(tests.values()), true)) {
            refused.addAll(forks.refused);
            List<Search.Seed> seeds = forks.seeds(suite.watched);
            inputs += seeds.size();
            seeds.forEach(seed -> seeded.add(seed.shape().script()));
            Search search = new Search(seeds, forks, new Random(seed()));
            long start = System.nanoTime();
            try {
                while (!search.isExhausted()
                        && search.tries() < most
                        && (double) (System.nanoTime() - start) < time
                        && !isDone(alone)) {
                    search.step(most - search.tries())
                            .flatMap(found -> {
                                TestCounts test = Objects.requireNonNull(
                                        tests.get(found.shape().script()));
                                return Confirmed.of(
                                        found, suite.sides, forks, test, Objects.requireNonNull(suite.tests.get(test)));
                            })
                            .filter(finding -> findings.stream()
                                    .noneMatch(earlier -> earlier.method().equals(finding.method())))
                            .ifPresent(findings::add);
                }
            } finally {
                tries += search.tries();
                nanos += System.nanoTime() - start;
            }
        }
    }

    /** The same for every run unless the user says, so that a verdict repeats. */
    private long seed() {
        return settings.find(Options.SEED).orElse(0L);
    }

    /** A result with what has been found so far, the worst first, and with how much was searched. */
    public RunData addTo(RunData run) {
        List<String> notices = new ArrayList<>(troubles);
        if (nanos > 0) {
            notices.add(
                    inputs == 0
                            ? "The tests pass the project no small input that could be grown."
                            : "The search for slow inputs made " + String.format(Locale.ROOT, "%,d", tries)
                                    + (tries == 1 ? " try" : " tries") + " in " + Units.roughly((double) nanos / 1e9)
                                    + ", from " + Units.count(inputs, "input") + " of "
                                    + Units.count(seeded.size(), "test") + ", with seed " + seed() + "."
                                    + (findings.isEmpty()
                                            ? " It found none, which does not prove that there is none."
                                            : ""));
        }
        if (!refused.isEmpty()) {
            notices.add("It left out the tests that use a socket, a process or a file outside the temporary folder: "
                    + Differences.some(refused.stream().map(Labels::brief).toList()) + ".");
        }
        return run.withGrowth(
                findings.stream()
                        .sorted(Comparator.comparingDouble(finding -> -harm(Objects.requireNonNull(finding.growth()))))
                        .toList(),
                notices);
    }

    /** The time that its law comes to at the largest size. */
    private static double harm(GrowthData growth) {
        GrowthData.Timed timed = Objects.requireNonNull(growth.timed());
        return timed.newNs() * Math.pow((double) Climb.MAX_SIZE / (double) timed.size(), growth.newExponent());
    }
}
