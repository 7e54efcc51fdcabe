package dev.mark9.internal.measure.profile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads from a compilation log what the top compiler last made of the loop, and of each method that it still calls. */
final class InliningLog {
    private static final int MAX_METHODS = 12;

    private final Map<String, Compilation> latest = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> sizes = new HashMap<>();
    private final Map<CallSite, String> virtualCallees = new HashMap<>();
    private Compilation current = new Compilation(0, "", false, new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    private boolean topTier;
    private String callee = "";

    /** The methods that are being read, the innermost first, and the index in that one. */
    private final Deque<String> parsing = new ArrayDeque<>();

    private int index;

    private record Compilation(
            long id,
            String method,
            boolean onStack,
            List<String> lines,
            List<String> called,
            Map<CallSite, Boolean> sites) {}

    /** A call, by the {@code pkg.Class.name} and the length of the method that makes it, and by its index in that one's bytecode. */
    record CallSite(String method, int bytes, int index) {}

    private InliningLog() {}

    private static InliningLog of(List<String> log) {
        InliningLog reading = new InliningLog();
        log.forEach(line -> reading.add(LogLine.parse(line)));
        return reading;
    }

    static String read(List<String> log) {
        StringBuilder text = new StringBuilder();
        for (Compilation compilation : of(log).hot(MAX_METHODS)) {
            text.append(compilation.method().contains("$Mark9Loop") ? "The measuring loop" : compilation.method())
                    .append(":\n");
            once(compilation.lines()).forEach(line -> text.append(line).append('\n'));
        }
        return text.isEmpty() ? "The top compiler compiled none of the benchmark." : text.toString();
    }

    /** The benchmark's calls that had a known target in one log, and go through a table in another, each with the method that it names. */
    static Map<CallSite, String> becameVirtual(List<String> before, List<String> after) {
        Map<CallSite, Boolean> earlier = of(before).sites();
        InliningLog later = of(after);
        Map<CallSite, String> found = new LinkedHashMap<>();
        later.sites().forEach((site, virtual) -> {
            if (virtual && !earlier.getOrDefault(site, true)) {
                found.put(site, later.virtualCallees.getOrDefault(site, "?"));
            }
        });
        return found;
    }

    private Map<CallSite, Boolean> sites() {
        Map<CallSite, Boolean> sites = new LinkedHashMap<>();
        hot(Integer.MAX_VALUE)
                .forEach(each ->
                        each.sites().forEach((site, virtual) -> sites.merge(site, virtual, Boolean::logicalOr)));
        return sites;
    }

    /** The case's own loops, and then what each of them still calls. The loop of a case that ran before it has a further number in its name. */
    private List<Compilation> hot(int most) {
        List<String> wanted = new ArrayList<>(latest.keySet().stream()
                .filter(method -> method.matches(".*\\$Mark9Loop\\d*[./].*"))
                .sorted()
                .toList());
        if (wanted.isEmpty()) {
            // Slow calls never make the loop hot; the methods that are hot were compiled last.
            latest.values().stream()
                    .filter(each -> !each.method().matches("(java|jdk|sun|dev\\.mark9\\.internal)\\..*"))
                    .sorted(Comparator.comparingLong(Compilation::id).reversed())
                    .forEach(each -> wanted.add(each.method()));
        }
        List<Compilation> hot = new ArrayList<>();
        for (int i = 0; i < Math.min(wanted.size(), most); i++) {
            hot.add(Objects.requireNonNull(latest.get(wanted.get(i))));
            hot.get(i).called().stream()
                    .filter(latest::containsKey)
                    .distinct()
                    .filter(method -> !wanted.contains(method))
                    .toList()
                    .forEach(wanted::add);
        }
        return hot;
    }

    private CallSite site() {
        return new CallSite(
                names.getOrDefault(parsing.peek(), "?"), number(sizes.getOrDefault(parsing.peek(), "")), index);
    }

    private static int number(String text) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    }

    /** The compiler reads a loop's body twice when it peels the first pass off. */
    private static List<String> once(List<String> lines) {
        List<String> half = lines.subList(0, lines.size() / 2);
        return lines.isEmpty()
                ? List.of("  calls nothing")
                : half.equals(lines.subList(half.size(), lines.size())) ? half : lines;
    }

    private void add(LogLine line) {
        switch (line.tag()) {
            case "task" -> {
                String[] parts = line.get("method").split(" ", -1);
                current = new Compilation(
                        line.get("compile_id").matches("\\d{1,18}") ? Long.parseLong(line.get("compile_id")) : 0,
                        parts[0] + "." + (parts.length > 1 ? parts[1] : ""),
                        line.get("compile_kind").equals("osr"),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new LinkedHashMap<>());
                topTier = line.get("level").matches("4?");
                parsing.clear();
            }
            case "klass" -> names.put(line.get("id"), line.get("name"));
            case "method" -> {
                names.put(line.get("id"), names.getOrDefault(line.get("holder"), "?") + "." + line.get("name"));
                sizes.put(line.get("id"), line.get("bytes"));
            }
            case "parse" -> parsing.push(line.get("method"));
            case "/parse" -> parsing.poll();
            case "bc" -> index = number(line.get("bci"));
            case "call" -> {
                callee = line.get("method");
                current.sites().putIfAbsent(site(), false);
            }
            case "virtual_call" -> {
                current.sites().put(site(), true);
                virtualCallees.put(site(), names.getOrDefault(callee, "?"));
            }
            case "inline_success" -> note("+", "inlined: " + line.get("reason"));
            case "intrinsic" -> note("+", "intrinsic");
            case "inline_fail" -> {
                note("-", "not inlined: " + line.get("reason"));
                current.called().add(names.getOrDefault(callee, "?"));
            }
            case "task_done" -> {
                if (topTier && line.get("success").equals("1")) {
                    // Code that was entered in the middle of a loop is only a stopgap.
                    latest.merge(
                            current.method(),
                            current,
                            (a, b) -> a.onStack() != b.onStack() ? (a.onStack() ? b : a) : a.id() > b.id() ? a : b);
                }
            }
            default -> {}
        }
    }

    private void note(String mark, String decision) {
        current.lines()
                .add("  ".repeat(Math.max(1, parsing.size())) + mark + " " + names.getOrDefault(callee, "?") + " ("
                        + sizes.getOrDefault(callee, "?") + " bytes) " + decision);
    }
}
