package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Explanation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sets the profiles of two sides against each other. A profile gives only shares, and the comparison's own figures turn them
 * into time and bytes for one operation.
 *
 * <p>A sample is charged to the innermost method on its stack whose bytecode changed, since what that method calls may be
 * all that is new in it. Failing that it goes to the innermost new method, and then to the innermost that is not the JDK's.
 *
 * @param older one for each profiled fork
 */
record ProfileDifference(
        ComparisonData comparison,
        List<Samples> older,
        List<Samples> newer,
        Function<String, Explanation.Bytecode> bytecode) {
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|javax|jdk|sun|com\\.sun|dev\\.mark9\\.Blackhole|org\\.openjdk\\.jmh\\.infra)\\..*|.*\\$\\$Lambda.*|\\(.*");
    /** The first method must hold this share of the change to count as a cause, and later ones the second. */
    private static final double CLEAR = 0.25;

    private static final double NOTABLE = 0.15;
    private static final double STANDARD_ERRORS = 3;
    private static final int MIN_SAMPLES = 30;
    private static final int MAX_METHODS = 3;
    private static final int MAX_SITES = 2;
    /** A call is hot if this share of the samples is in it. */
    private static final double HOT = 0.02;
    /** A call counts as inlined, or as not inlined, if this share of its samples says so. */
    private static final double NEARLY_ALL = 0.9;

    /** Whether allocation has moved the way that the time has, and by so much that its sites are worth sampling. */
    static boolean allocationMoved(ComparisonData comparison) {
        Double before = comparison.baseline().bytesPerOp();
        Double after = comparison.bytesPerOp();
        return before != null && after != null && sign(comparison) * (after - before) > Math.max(8, 0.02 * before);
    }

    /** 1 if the new side is slower, and -1 if it is faster. Growth below is growth in that direction. */
    private static double sign(ComparisonData comparison) {
        return comparison.withGcNs() < comparison.baseline().withGcNs() ? -1 : 1;
    }

    Explanation explain(String profiler) {
        Map<List<Samples.Frame>, Double> before =
                pooled(older, Samples::time, comparison.baseline().withGcNs());
        Map<List<Samples.Frame>, Double> after = pooled(newer, Samples::time, comparison.withGcNs());
        if (Math.min(count(older), count(newer)) < MIN_SAMPLES) {
            return new Explanation(
                    profiler,
                    List.of(),
                    allocations(),
                    List.of(),
                    "The profiles have too few samples to show a cause.",
                    Map.of(),
                    Map.of());
        }
        List<Explanation.MethodChange> methods = methods(before, after);
        return new Explanation(
                profiler,
                methods,
                allocations(),
                sign(comparison) > 0 ? lostInlining(methods) : List.of(),
                methods.isEmpty() ? "The profiles show nothing clear: no method holds a quarter of the change." : "",
                drawn(before),
                drawn(after));
    }

    private static double count(List<Samples> forks) {
        return forks.stream().mapToDouble(fork -> Samples.total(fork.time())).sum();
    }

    /** The forks' amounts together, scaled so that they add up to the whole. */
    private static Map<List<Samples.Frame>, Double> pooled(
            List<Samples> forks, Function<Samples, Map<List<Samples.Frame>, Double>> part, double whole) {
        Map<List<Samples.Frame>, Double> all = new HashMap<>();
        forks.forEach(fork -> part.apply(fork).forEach((stack, amount) -> all.merge(stack, amount, Double::sum)));
        double total = Samples.total(all);
        all.replaceAll((stack, amount) -> total == 0 ? 0 : amount * whole / total);
        return all;
    }

    private List<Explanation.MethodChange> methods(
            Map<List<Samples.Frame>, Double> before, Map<List<Samples.Frame>, Double> after) {
        Map<String, Double> oldNs = sum(before, this::charged);
        Map<String, Double> newNs = sum(after, this::charged);
        double change = Math.abs(comparison.withGcNs() - comparison.baseline().withGcNs());
        List<Explanation.MethodChange> grown = growth(oldNs, newNs).entrySet().stream()
                .filter(method -> method.getValue() >= NOTABLE * change
                        && method.getValue()
                                > STANDARD_ERRORS
                                        * Math.hypot(
                                                error(
                                                        oldNs.getOrDefault(method.getKey(), 0.0),
                                                        comparison.baseline().withGcNs(),
                                                        older),
                                                error(
                                                        newNs.getOrDefault(method.getKey(), 0.0),
                                                        comparison.withGcNs(),
                                                        newer)))
                .map(method -> new Explanation.MethodChange(
                        method.getKey(),
                        oldNs.getOrDefault(method.getKey(), 0.0),
                        newNs.getOrDefault(method.getKey(), 0.0),
                        bytecode.apply(method.getKey()),
                        mostlyIn(method.getKey(), method.getValue(), before, after)))
                .limit(MAX_METHODS)
                .toList();
        return grown.isEmpty() || Math.abs(grown.get(0).newNs() - grown.get(0).oldNs()) < CLEAR * change
                ? List.of()
                : grown;
    }

    /** The sampling error of a part of a side's time. */
    private static double error(double part, double whole, List<Samples> forks) {
        return Math.sqrt(Math.max(0, part * (whole - part)) / count(forks));
    }

    private String charged(List<Samples.Frame> stack) {
        return innermost(stack, method -> bytecode.apply(method) == Explanation.Bytecode.CHANGED)
                .or(() -> innermost(stack, method -> bytecode.apply(method) == Explanation.Bytecode.NEW))
                .orElseGet(() -> site(stack));
    }

    private static String site(List<Samples.Frame> stack) {
        return innermost(stack, method -> !PLATFORM.matcher(method).matches())
                .orElse(stack.get(stack.size() - 1).method());
    }

    private static Optional<String> innermost(List<Samples.Frame> stack, Predicate<String> wanted) {
        return stack.stream().map(Samples.Frame::method).filter(wanted).reduce((outer, inner) -> inner);
    }

    /** The callee of a method in which more than half of its growth lies. */
    private String mostlyIn(
            String method,
            double grownNs,
            Map<List<Samples.Frame>, Double> before,
            Map<List<Samples.Frame>, Double> after) {
        Function<List<Samples.Frame>, String> callee = stack -> {
            List<String> names = stack.stream().map(Samples.Frame::method).toList();
            int next = names.lastIndexOf(method) + 1;
            return next < names.size() && charged(stack).equals(method) ? names.get(next) : "";
        };
        return growth(sum(before, callee), sum(after, callee)).entrySet().stream()
                .filter(each -> !each.getKey().isEmpty() && each.getValue() > grownNs / 2)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    private List<Explanation.NewAllocation> allocations() {
        if (!allocationMoved(comparison)) {
            return List.of();
        }
        double oldTotal = Objects.requireNonNull(comparison.baseline().bytesPerOp());
        double newTotal = Objects.requireNonNull(comparison.bytesPerOp());
        Function<List<Samples.Frame>, String> site = stack -> site(stack.subList(0, Math.max(1, stack.size() - 1)))
                + " " + stack.get(stack.size() - 1).method();
        Map<String, Double> before = sum(pooled(older, Samples::allocation, oldTotal), site);
        Map<String, Double> after = sum(pooled(newer, Samples::allocation, newTotal), site);
        return growth(before, after).entrySet().stream()
                .filter(each -> each.getValue() >= CLEAR * Math.abs(newTotal - oldTotal))
                .limit(MAX_SITES)
                .map(Map.Entry::getKey)
                .map(key -> new Explanation.NewAllocation(
                        key.substring(0, key.lastIndexOf(' ')),
                        key.substring(key.lastIndexOf(' ') + 1),
                        before.getOrDefault(key, 0.0),
                        after.getOrDefault(key, 0.0)))
                .toList();
    }

    /** Launches of the same code inline differently too, so every fork must agree, and one of the two methods must be under suspicion. */
    private List<Explanation.LostInlining> lostInlining(List<Explanation.MethodChange> grown) {
        Predicate<String> edited = method -> bytecode.apply(method) == Explanation.Bytecode.CHANGED
                || grown.stream().anyMatch(each -> each.method().equals(method));
        List<Map<Explanation.LostInlining, Double>> oldInlined =
                older.stream().map(fork -> calls(fork, Samples.Form.INLINED)).toList();
        List<Map<Explanation.LostInlining, Double>> oldCalled =
                older.stream().map(fork -> calls(fork, Samples.Form.COMPILED)).toList();
        List<Map<Explanation.LostInlining, Double>> newInlined =
                newer.stream().map(fork -> calls(fork, Samples.Form.INLINED)).toList();
        List<Map<Explanation.LostInlining, Double>> newCalled =
                newer.stream().map(fork -> calls(fork, Samples.Form.COMPILED)).toList();
        return newCalled.get(0).entrySet().stream()
                .filter(call -> call.getValue() >= HOT)
                .sorted(Map.Entry.<Explanation.LostInlining, Double>comparingByValue()
                        .reversed())
                .map(Map.Entry::getKey)
                .filter(call -> (edited.test(call.caller()) || edited.test(call.callee()))
                        && prevails(call, oldInlined, oldCalled)
                        && prevails(call, newCalled, newInlined))
                .limit(1)
                .toList();
    }

    private static boolean prevails(
            Explanation.LostInlining call,
            List<Map<Explanation.LostInlining, Double>> form,
            List<Map<Explanation.LostInlining, Double>> other) {
        return IntStream.range(0, form.size()).allMatch(fork -> {
            double share = form.get(fork).getOrDefault(call, 0.0);
            return share > NEARLY_ALL * (share + other.get(fork).getOrDefault(call, 0.0));
        });
    }

    /** The share of a fork's samples in each call whose callee ran in this form. */
    private static Map<Explanation.LostInlining, Double> calls(Samples fork, Samples.Form form) {
        double total = Samples.total(fork.time());
        Map<Explanation.LostInlining, Double> shares = new HashMap<>();
        fork.time()
                .forEach((stack, samples) -> IntStream.range(1, stack.size())
                        .filter(i -> stack.get(i).form() == form)
                        .mapToObj(i -> new Explanation.LostInlining(
                                stack.get(i - 1).method(), stack.get(i).method()))
                        .distinct()
                        .forEach(call -> shares.merge(call, samples / total, Double::sum)));
        return shares;
    }

    /** The stacks for a flame graph. Frames too narrow to be seen are left to their callers. */
    private static Map<String, Double> drawn(Map<List<Samples.Frame>, Double> stacks) {
        return Rankings.folded(
                sum(stacks, stack -> stack.stream().map(Samples.Frame::method).collect(Collectors.joining(";"))));
    }

    private static Map<String, Double> sum(
            Map<List<Samples.Frame>, Double> stacks, Function<List<Samples.Frame>, String> key) {
        Map<String, Double> sums = new HashMap<>();
        stacks.forEach((stack, amount) -> sums.merge(key.apply(stack), amount, Double::sum));
        return sums;
    }

    /** How much each grew, the most first. */
    private Map<String, Double> growth(Map<String, Double> before, Map<String, Double> after) {
        Map<String, Double> sorted = new LinkedHashMap<>();
        Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .map(name -> Map.entry(
                        name, sign(comparison) * (after.getOrDefault(name, 0.0) - before.getOrDefault(name, 0.0))))
                .sorted(Map.Entry.<String, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .forEach(each -> sorted.put(each.getKey(), each.getValue()));
        return sorted;
    }
}
