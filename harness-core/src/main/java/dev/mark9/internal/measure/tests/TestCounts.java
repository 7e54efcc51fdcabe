package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.measure.count.CallTree;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.count.MethodId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one test did in one round. A test that several runners execute, as JUnit 4 does for each parameter, is added up. */
final class TestCounts {
    final String name;

    /** The classes through which it was selected. */
    final Set<String> classes = new TreeSet<>();

    final List<Dumped> dumps = new ArrayList<>();

    /** How often its method ran to its end. */
    int passed;

    /** What a call took, if it was screened. */
    long nanos = -1;

    @Nullable
    Failure failure;

    TestCounts(String name) {
        this.name = name;
    }

    boolean isCounted() {
        return failure == null && passed > 0;
    }

    /** Whether it has failed in a way that it might not without counting. */
    boolean isTooSlow() {
        return failure != null && failure.isTimeout();
    }

    String className() {
        return classes.iterator().next();
    }

    /** One of the measures of the project's code, by its place in a dump. */
    double total(int measure) {
        return dumps.stream().mapToDouble(dump -> (double) dump.inside[measure]).sum();
    }

    double bytecodes() {
        return total(0);
    }

    /** Its bytecodes, with those that the test and its framework asked of the JDK and of libraries. */
    double cost() {
        return bytecodes()
                + dumps.stream().mapToDouble(dump -> (double) dump.outside[0]).sum();
    }

    Stream<MethodId> methodsRun() {
        return dumps.stream().flatMap(Dumped::methodsRun);
    }

    Map<MethodId, Long> ownBytecodes() {
        Map<MethodId, Long> own = new HashMap<>();
        dumps.forEach(
                dump -> dump.ownBytecodes().forEach((method, bytecodes) -> own.merge(method, bytecodes, Long::sum)));
        return own;
    }
    /**
     * The work of a test in some rounds.
     *
     * @param detailed whether to read where it goes, which takes far longer than the totals
     */
    static Work work(List<TestCounts> rounds, boolean detailed, double alpha) {
        List<double[]> measures = IntStream.range(0, Dumped.MEASURES)
                .mapToObj(i -> Stats.of(rounds, round -> round.total(i)))
                .toList();
        boolean agree = measures.stream()
                .allMatch(values -> DoubleStream.of(values).distinct().count() == 1);
        double[] means = Stats.of(measures, values -> agree ? values[0] : Stats.mean(values));
        boolean chance = rounds.stream().flatMap(round -> round.dumps.stream()).anyMatch(dump -> dump.chance);
        Optional<CallTree> tree =
                detailed ? Optional.of(new CallTree(rounds.get(0).dumps, 1, 0, false)) : Optional.empty();
        return new Work(
                means[0],
                means[1],
                means[2],
                means[3],
                means[4],
                agree && rounds.size() > 1 && !chance,
                agree || means[0] == 0
                        ? new Interval(means[0], means[0], means[0])
                        : Interval.ofMean(measures.get(0), alpha),
                DoubleStream.of(measures.get(0)).boxed().toList(),
                1,
                List.of(),
                tree.map(each -> each.methods(1)).orElse(List.of()),
                tree.map(each -> each.stacks(1)).orElse(Map.of()));
    }
}
