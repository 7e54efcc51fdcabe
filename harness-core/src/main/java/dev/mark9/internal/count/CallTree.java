package dev.mark9.internal.count;

import dev.mark9.internal.data.Work;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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
final class CallTree {
    /** Stands for the caller of a thread's first method outside the JDK. */
    static final String ROOT = "(threads)";

    private static final int MEASURES = 5;
    /** A frame with less than this share of the bytecodes is drawn as part of its caller. */
    private static final double LEAST_DRAWN = 0.002;

    /** Which identity hashes its fork had. */
    final int hashSeed;
    /** The calls of the benchmark. */
    final long calls;
    /** Whether it read the clock or an unseeded generator, or several threads worked. */
    boolean chance;
    /** Bytecodes, objects, bytes, locks and exceptions. */
    final long[] totals = new long[MEASURES];
    /** Each begins with {@code native}, {@code method} or {@code class}. */
    final Set<String> leftOut = new TreeSet<>();

    private final DataInputStream in;
    private final List<String[]> descriptions = new ArrayList<>();
    private final Map<String, Method> methods = new HashMap<>();
    private final Stack stacks = new Stack();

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

    /** Reads what the agent's {@code Dump} wrote. */
    CallTree(Path file, int hashSeed) throws IOException {
        this.hashSeed = hashSeed;
        try (DataInputStream stream =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            in = stream;
            calls = in.readLong();
            chance = in.readBoolean();
            Line root = new Line(0);
            Method threads = new Method("");
            threads.lines.put(0, root);
            threads.calls = calls;
            methods.put(ROOT, threads);
            int working = 0;
            while (in.readBoolean()) {
                long bytecodes = readSite(root, 0, "", stacks);
                stacks.inclusive += bytecodes;
                working += bytecodes > 0 ? 1 : 0;
                for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
                    leftOut.add(name.replace('/', '.'));
                }
            }
            chance |= working > 1;
        }
    }

    /** Returns its bytecodes, with those of what it called. */
    private long readSite(Line line, int segment, String callee, Stack stack) throws IOException {
        long runs = in.readLong();
        long inclusive = in.readLong();
        totals[0] += inclusive;
        for (int i = 1; i < MEASURES; i++) {
            totals[i] += in.readLong();
        }
        line.bytecodes += inclusive;
        line.runsOfSegments.merge(segment, runs, Long::sum);
        if (runs > 0 && !callee.isEmpty()) {
            line.calls.merge(callee, runs, Long::sum);
        }
        while (in.readBoolean()) {
            long count = in.readLong();
            int known = in.readInt();
            if (known < 0) {
                descriptions.add(in.readUTF().replace('/', '.').split(";", -1));
            }
            String[] description = descriptions.get(known < 0 ? descriptions.size() - 1 : known);
            Method method = methods.computeIfAbsent(description[0], name -> new Method(description[1]));
            Edge edge = line.callees.computeIfAbsent(description[0], name -> new Edge());
            method.calls += count;
            edge.calls += count;
            if (in.readBoolean()) {
                long bytecodes = readFrame(
                        method, description, stack.callees.computeIfAbsent(description[0], name -> new Stack()));
                edge.bytecodes += bytecodes;
                inclusive += bytecodes;
            } else {
                edge.recursiveCalls += count;
            }
        }
        return inclusive;
    }

    private long readFrame(Method method, String[] description, Stack stack) throws IOException {
        long inclusive = 0;
        for (int segment = in.readInt(); segment >= 0; segment = in.readInt()) {
            String[] fields = (segment + 3 < description.length ? description[segment + 3] : "0 0 ").split(" ", 3);
            Line line = method.lines.computeIfAbsent(
                    Integer.parseInt(fields[0]), number -> new Line(Integer.parseInt(fields[1])));
            inclusive += readSite(line, segment, fields[2], stack);
        }
        method.inclusive += inclusive;
        stack.inclusive += inclusive;
        return inclusive;
    }

    /** Every method outside the JDK that the fork has run within a measuring loop, in this batch or an earlier one. */
    Stream<MethodId> methodsRun() {
        return descriptions.stream().map(description -> new MethodId(description[0], Integer.parseInt(description[2])));
    }

    /** The methods that ran in this batch, for one of so many operations, the dearest first. */
    List<Work.Method> methods(double operations) {
        List<Work.Method> all = new ArrayList<>();
        methods.forEach((name, method) -> {
            List<Work.Line> lines = new ArrayList<>();
            method.lines.forEach((number, line) -> lines.add(line(number, line, operations)));
            lines.removeIf(line -> line.inclusive() == 0);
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
                (double) Collections.max(line.runsOfSegments.values()) / operations,
                (double) line.bytecodes / operations,
                named,
                callees);
    }

    Map<String, Double> stacks(double operations) {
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
            all.put(path.isEmpty() ? ROOT : path, (double) own / operations);
        }
    }
}
