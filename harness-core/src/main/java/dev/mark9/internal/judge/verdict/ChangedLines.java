package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shares a change in work out among lines. A line answers for doing more in one call of its method: for running more often,
 * for asking more of the JDK, and for making more calls or new ones. It does not answer for its method being called more often,
 * nor for what a method that both sides have does within a call.
 */
final class ChangedLines {
    private static final int MAX_LINES = 10;
    /** A line with less than this share of the change is not named. */
    private static final double LEAST_SHARE = 0.02;

    /** What pairing two unedited lines is worth: more than any number of edited ones. */
    private static final double UNEDITED = 1e6;

    private static final Work.Line ABSENT = new Work.Line(0, 0, 0, 0, Map.of(), Map.of());

    private final Map<String, Work.Method> before;
    private final Map<String, Work.Method> after;
    private final List<WorkChange.Line> found = new ArrayList<>();

    private ChangedLines(Work older, Work newer) {
        before = byName(older);
        after = byName(newer);
    }

    /** The lines that moved the way that the whole did, the largest share first. */
    static List<WorkChange.Line> of(Work older, Work newer) {
        ChangedLines lines = new ChangedLines(older, newer);
        lines.after.forEach((name, method) -> {
            Work.Method earlier = lines.before.get(name);
            if (earlier != null && !name.equals(Work.THREADS)) {
                lines.compare(earlier, method);
            }
        });
        lines.compareRoots();
        double change = newer.bytecodes() - older.bytecodes();
        return lines.found.stream()
                .filter(line -> change != 0 && line.bytecodes() / change >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(line -> -line.bytecodes() / change))
                .limit(MAX_LINES)
                .toList();
    }

    /** The compiler numbers lambdas through their class, so an edit renames the later ones. They are known by their order. */
    private static Map<String, Work.Method> byName(Work work) {
        Map<String, Work.Method> methods = new TreeMap<>();
        work.methods().stream()
                .sorted(Comparator.comparingInt(method -> method.lines().get(0).line()))
                .forEach(method -> {
                    String name = stable(method.method());
                    while (methods.putIfAbsent(name, method) != null) {
                        name += "'";
                    }
                });
        return methods;
    }

    private static String stable(String method) {
        return method.replaceFirst("(\\.lambda\\$.*\\$|\\$lambda[$-])\\d+$", "$1");
    }

    /** No line calls an initialiser or a thread's first method, so one that a side lacks answers for itself. */
    private void compareRoots() {
        Work.Method none = new Work.Method(Work.THREADS, "", 0, List.of());
        Function<Map<String, Work.Method>, Stream<String>> called = side ->
                side.getOrDefault(Work.THREADS, none).lines().stream().flatMap(line -> callees(line).keySet().stream());
        called.apply(after)
                .filter(name -> !before.containsKey(name))
                .flatMap(name -> Stream.ofNullable(after.get(name)))
                .forEach(method -> compare(none, method));
        called.apply(before)
                .filter(name -> !after.containsKey(name))
                .flatMap(name -> Stream.ofNullable(before.get(name)))
                .forEach(method -> compare(method, new Work.Method(method.method(), method.file(), 0, List.of())));
    }

    private void compare(Work.Method older, Work.Method newer) {
        double more = older.calls() > 0 && newer.calls() > 0 ? newer.calls() / older.calls() : 1;
        List<Work.Line> was = older.lines();
        List<Work.Line> is = newer.lines();
        // The alignment of the two whose paired lines are most alike.
        double[][] best = new double[was.size() + 1][is.size() + 1];
        for (int i = was.size() - 1; i >= 0; i--) {
            for (int j = is.size() - 1; j >= 0; j--) {
                best[i][j] = Math.max(
                        best[i + 1][j + 1] + likeness(was.get(i), is.get(j)), Math.max(best[i + 1][j], best[i][j + 1]));
            }
        }
        for (int i = 0, j = 0; i < was.size() || j < is.size(); ) {
            boolean paired = i < was.size()
                    && j < is.size()
                    && best[i][j] == best[i + 1][j + 1] + likeness(was.get(i), is.get(j));
            boolean gone = !paired && (j == is.size() || (i < was.size() && best[i + 1][j] == best[i][j]));
            compare(newer, paired || gone ? was.get(i++) : ABSENT, gone ? ABSENT : is.get(j++), more);
        }
    }

    /** Of several edited lines, one that calls the same methods is the likeliest to be the same line. */
    private static double likeness(Work.Line older, Work.Line newer) {
        return older.hash() == newer.hash()
                ? UNEDITED
                : 1
                        + older.calls().keySet().stream()
                                .filter(newer.calls()::containsKey)
                                .count();
    }

    /** The last argument is how many times as often the method is called now. */
    private void compare(Work.Method method, Work.Line older, Work.Line newer, double more) {
        double change = newer.bytecodes() - more * older.bytecodes();
        Map<String, Work.Callee> was = callees(older);
        Map<String, Work.Callee> is = callees(newer);
        for (String name : union(was, is)) {
            Work.Callee earlier = was.getOrDefault(name, new Work.Callee(0, 0));
            Work.Callee now = is.getOrDefault(name, new Work.Callee(0, 0));
            boolean answersForItself = earlier.calls() > 0 && before.containsKey(name) && after.containsKey(name);
            change += (answersForItself ? now.calls() * earlier.bytecodes() / earlier.calls() : now.bytecodes())
                    - more * earlier.bytecodes();
        }
        double sign = Math.signum(change);
        ToDoubleFunction<String> growth = name -> sign
                * (newer.calls().getOrDefault(name, 0.0) - more * older.calls().getOrDefault(name, 0.0));
        String callee = union(older.calls(), newer.calls()).stream()
                .filter(name -> growth.applyAsDouble(name) > 1e-9)
                .max(Comparator.comparingDouble(growth))
                .orElse("");
        found.add(new WorkChange.Line(
                method.method(),
                method.file(),
                newer.equals(ABSENT) ? older.line() : newer.line(),
                change,
                callee,
                callee.isEmpty() ? older.runs() : older.calls().getOrDefault(callee, 0.0),
                callee.isEmpty() ? newer.runs() : newer.calls().getOrDefault(callee, 0.0),
                newer.equals(ABSENT),
                ""));
    }

    private static Map<String, Work.Callee> callees(Work.Line line) {
        return line.callees().entrySet().stream()
                .collect(Collectors.toMap(
                        each -> stable(each.getKey()),
                        Map.Entry::getValue,
                        (one, other) ->
                                new Work.Callee(one.calls() + other.calls(), one.bytecodes() + other.bytecodes())));
    }

    private static Set<String> union(Map<String, ?> one, Map<String, ?> other) {
        Set<String> names = new TreeSet<>(one.keySet());
        names.addAll(other.keySet());
        return names;
    }
}
