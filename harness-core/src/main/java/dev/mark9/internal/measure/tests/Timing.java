package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.platform.Way;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.count.MethodId;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a test is timed.
 *
 * @param methods those through which it enters the project's code; if there are none, the whole test is timed
 * @param classes those to load before the clock runs
 */
record Timing(Way way, Set<String> methods, Set<String> classes) {
    static Timing whole(Way way) {
        return new Timing(way, Set.of(), Set.of());
    }

    /** As some counts of the test show. In a fresh JVM, loading its classes would be most of the time. */
    static Timing of(Way way, Collection<TestCounts> counts) {
        return new Timing(
                way,
                counts.stream()
                        .flatMap(test -> test.dumps.stream())
                        .flatMap(Dumped::entries)
                        .map(MethodId::name)
                        .collect(Collectors.toCollection(TreeSet::new)),
                counts.stream()
                        .filter(test -> way.needsFreshJvm())
                        .flatMap(TestCounts::methodsRun)
                        .map(method -> Labels.owner(method.name()))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    Stream<String> entries() {
        return Stream.of(
                        Stream.of(TestProtocol.WAY + "=" + way),
                        methods.stream().map(name -> TestProtocol.ENTRY + "=" + name),
                        classes.stream().map(name -> TestProtocol.LOAD + "=" + name))
                .flatMap(some -> some);
    }
}
