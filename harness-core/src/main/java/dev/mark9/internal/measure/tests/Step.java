package dev.mark9.internal.measure.tests;

import dev.mark9.internal.fork.platform.TestProtocol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a JVM is to do with the tests of one class, once.
 *
 * @param action one of the {@link TestProtocol}'s steps
 * @param only the names of those to run; empty for all
 * @param skipped those that an earlier JVM has begun
 * @param more further entries for it
 */
record Step(String action, int round, String className, Set<String> only, Set<String> skipped, List<String> more) {
    static Step of(String action, int round, String className, Set<String> only) {
        return new Step(action, round, className, only, Set.of(), List.of());
    }

    /** The steps that count some tests, class by class. */
    static List<Step> counting(int round, Stream<TestCounts> tests) {
        Map<String, Set<String>> byClass = new LinkedHashMap<>();
        tests.forEach(test -> test.classes.forEach(
                type -> byClass.computeIfAbsent(type, key -> new TreeSet<>()).add(test.name)));
        return byClass.entrySet().stream()
                .map(each -> of(TestProtocol.COUNT, round, each.getKey(), each.getValue()))
                .toList();
    }

    /** Likewise for all tests of their classes. */
    static List<Step> countingClasses(int round, Stream<TestCounts> tests) {
        return tests.flatMap(test -> test.classes.stream())
                .distinct()
                .map(type -> of(TestProtocol.COUNT, round, type, Set.of()))
                .toList();
    }

    Step without(Set<String> begun) {
        return new Step(
                action,
                round,
                className,
                only,
                Stream.concat(skipped.stream(), begun.stream()).collect(Collectors.toSet()),
                more);
    }

    Stream<String> entries() {
        return Stream.of(
                        only.stream().map(name -> TestProtocol.ONLY + "=" + name),
                        skipped.stream().map(name -> TestProtocol.SKIP + "=" + name),
                        more.stream(),
                        Stream.of(TestProtocol.SEED + "=" + round, action + "=" + className))
                .flatMap(some -> some);
    }
}
