package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What one fork counted in one batch of calls, added up by method and by line. */
public final class CallTree {

    /** A frame with less than this share of the bytecodes is drawn as part of its caller. */
    private static final double LEAST_DRAWN = 0.002;

    /** Which identity hashes its fork had. */
    final int hashSeed;
    /** The calls of the benchmark. */
    final long calls;
    /** Whether it read the clock or an unseeded generator, or several threads worked. */
    boolean chance;
    /** Bytecodes, objects, bytes, locks and exceptions. */
    final long[] totals = new long[Dumped.MEASURES];
    /** Each begins with {@code native}, {@code method} or {@code class}. */
    final Set<String> leftOut = new TreeSet<>();

    private final List<Dumped> dumps;
    private final Map<String, Method> methods = new HashMap<>();
    private final Stack stacks = new Stack();
    private final Line root = new Line(0);

    /** By which the dump that is being read counts. */
    private int sign = 1;

    private static final class Method {
        final String file;
        final Map<Integer, Line> lines = new TreeMap<>();
        long calls;
        /** What its outermost calls executed. */
        long inclusive;

        Method(String file) {
            this.file = file;
        }
    }

    private static final class Line {
        final int hash;
        final Map<Integer, Long> runsOfSegments = new HashMap<>();
        final Map<String, Long> calls = new TreeMap<>();
        final Map<String, Edge> callees = new TreeMap<>();
        long bytecodes;

        Line(int hash) {
            this.hash = hash;
        }
    }

    private static final class Edge {
        long calls;
        long recursiveCalls;
        long bytecodes;
    }

    private static final class Stack {
        final Map<String, Stack> callees = new TreeMap<>();
        long inclusive;
    }

    /**
     * Adds dumps up.
     *
     * @param withOutside whether what the JDK did outside the user's methods counts, as it does for a benchmark's threads
     */
    public CallTree(List<Dumped> dumps, long calls, int hashSeed, boolean withOutside) {
        this.dumps = dumps;
        this.calls = calls;
        this.hashSeed = hashSeed;
        Method threads = new Method("");
        threads.lines.put(0, root);
        threads.calls = calls;
        methods.put(Work.THREADS, threads);
        for (Dumped dump : dumps) {
            int working = 0;
            for (Decoder in = dump.tree(); in.number() != 0; ) {
                long bytecodes = readSite(in, dump, root, 0, "", stacks);
                stacks.inclusive += bytecodes;
                working += bytecodes > 0 ? 1 : 0;
            }
            chance |= dump.chance || working > 1;
            leftOut.addAll(dump.leftOut);
            Arrays.setAll(totals, i -> totals[i] + dump.inside[i] + (withOutside ? dump.outside[i] : 0));
        }
        if (!withOutside) {
            stacks.inclusive -= root.bytecodes;
            root.bytecodes = 0;
        }
    }

    /** Takes a dump's counts off its lines, for {@link #methods} alone. */
    CallTree minus(Dumped dump) {
        sign = -1;
        for (Decoder in = dump.tree(); in.number() != 0; ) {
            readSite(in, dump, root, 0, "", stacks);
        }
        root.bytecodes = 0;
        return this;
    }

    /** Returns its bytecodes, with those of what it called. */
    private long readSite(Decoder in, Dumped dump, Line line, int segment, String callee, Stack stack) {
        long runs = sign * in.number();
        long inclusive = sign * in.number();
        for (int i = 1; i < Dumped.MEASURES; i++) {
            in.number();
        }
        line.bytecodes += inclusive;
        line.runsOfSegments.merge(segment, runs, Long::sum);
        if (runs != 0 && !callee.isEmpty()) {
            line.calls.merge(callee, runs, Long::sum);
        }
        for (int number = in.index(); number != 0; number = in.index()) {
            long count = sign * in.number();
            String[] description = dump.descriptions.get(number - 1);
            Method method = methods.computeIfAbsent(description[0], name -> new Method(description[1]));
            Edge edge = line.callees.computeIfAbsent(description[0], name -> new Edge());
            method.calls += count;
            edge.calls += count;
            if (in.number() != 0) {
                long bytecodes = readFrame(
                        in,
                        dump,
                        method,
                        description,
                        stack.callees.computeIfAbsent(description[0], name -> new Stack()));
                edge.bytecodes += bytecodes;
                inclusive += bytecodes;
            } else {
                edge.recursiveCalls += count;
            }
        }
        return inclusive;
    }

    private long readFrame(Decoder in, Dumped dump, Method method, String[] description, Stack stack) {
        long inclusive = 0;
        for (int segment = in.index(); segment != 0; segment = in.index()) {
            String[] fields = (segment + 2 < description.length ? description[segment + 2] : "0 0 ").split(" ", 3);
            Line line = method.lines.computeIfAbsent(
                    Integer.parseInt(fields[0]), number -> new Line(Integer.parseInt(fields[1])));
            inclusive += readSite(in, dump, line, segment, fields[2], stack);
        }
        method.inclusive += inclusive;
        stack.inclusive += inclusive;
        return inclusive;
    }

    Stream<MethodId> methodsUncounted() {
        return dumps.stream().flatMap(Dumped::methodsUncounted);
    }

    Stream<MethodId> methodsRun() {
        return dumps.stream().flatMap(Dumped::methodsRun);
    }

    /** The methods that ran in this batch, for one of so many operations, the dearest first. */
    public List<Work.Method> methods(double operations) {
        List<Work.Method> all = new ArrayList<>();
        methods.forEach((name, method) -> {
            List<Work.Line> lines = new ArrayList<>();
            method.lines.forEach((number, line) -> lines.add(line(number, line, operations)));
            lines.removeIf(line -> line.inclusive() <= 0);
            if (!lines.isEmpty()) {
                all.add(new Work.Method(name, method.file, (double) method.calls / operations, lines));
            }
        });
        all.sort(Comparator.comparingDouble(Work.Method::bytecodes).reversed().thenComparing(Work.Method::method));
        return all;
    }

    private Work.Line line(int number, Line line, double operations) {
        Map<String, Double> named = new TreeMap<>();
        line.calls.forEach((callee, count) -> named.put(callee, (double) count / operations));
        named.values().removeIf(count -> count <= 0);
        Map<String, Work.Callee> callees = new TreeMap<>();
        line.callees.forEach((name, edge) -> {
            Method callee = Objects.requireNonNull(methods.get(name));
            // What a recursive call executes is not told apart from its caller's, so it is taken for an average one.
            double recursive =
                    (double) edge.recursiveCalls * (double) callee.inclusive / (double) Math.max(1, callee.calls);
            if (edge.calls > 0 || edge.bytecodes > 0) {
                callees.put(
                        name,
                        new Work.Callee(
                                (double) edge.calls / operations, ((double) edge.bytecodes + recursive) / operations));
            }
        });
        return new Work.Line(
                number,
                line.hash,
                (double) line.runsOfSegments.values().stream()
                                .max(Long::compare)
                                .orElse(0L)
                        / operations,
                (double) Math.max(0, line.bytecodes) / operations,
                named,
                callees);
    }

    public Map<String, Double> stacks(double operations) {
        Map<String, Double> all = new TreeMap<>();
        addStacks(stacks, "", operations, all);
        return all;
    }

    private void addStacks(Stack stack, String path, double operations, Map<String, Double> all) {
        long own = stack.inclusive;
        for (Map.Entry<String, Stack> callee : stack.callees.entrySet()) {
            if ((double) callee.getValue().inclusive > LEAST_DRAWN * (double) totals[0]) {
                own -= callee.getValue().inclusive;
                addStacks(
                        callee.getValue(),
                        path.isEmpty() ? callee.getKey() : path + ";" + callee.getKey(),
                        operations,
                        all);
            }
        }
        if (own > 0) {
            all.put(path.isEmpty() ? Work.THREADS : path, (double) own / operations);
        }
    }
}
