package dev.mark9.internal.measure.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads from a compilation log what the top compiler last made of the loop, and of each method that it still calls. */
final class InliningLog {
    private static final int MAX_METHODS = 12;

    private final Map<String, Compilation> latest = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> sizes = new HashMap<>();
    private Compilation current = new Compilation(0, "", false, new ArrayList<>(), new ArrayList<>());
    private boolean topTier;
    private String callee = "";
    private int depth;

    private record Compilation(long id, String method, boolean onStack, List<String> lines, List<String> called) {}

    private InliningLog() {}

    static String read(List<String> log) {
        InliningLog reading = new InliningLog();
        log.forEach(line -> reading.add(LogLine.parse(line)));
        List<String> wanted = new ArrayList<>(reading.latest.keySet().stream()
                .filter(method -> method.contains("$Mark9Loop"))
                .sorted()
                .toList());
        if (wanted.isEmpty()) {
            // Slow calls never make the loop hot; the methods that are hot were compiled last.
            reading.latest.values().stream()
                    .filter(each -> !each.method().matches("(java|jdk|sun|dev\\.mark9\\.internal)\\..*"))
                    .sorted(Comparator.comparingLong(Compilation::id).reversed())
                    .forEach(each -> wanted.add(each.method()));
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < Math.min(wanted.size(), MAX_METHODS); i++) {
            Compilation compilation = Objects.requireNonNull(reading.latest.get(wanted.get(i)));
            text.append(compilation.method().contains("$Mark9Loop") ? "The measuring loop" : compilation.method())
                    .append(":\n");
            once(compilation.lines()).forEach(line -> text.append(line).append('\n'));
            compilation.called().stream()
                    .filter(reading.latest::containsKey)
                    .distinct()
                    .filter(method -> !wanted.contains(method))
                    .toList()
                    .forEach(wanted::add);
        }
        return text.isEmpty() ? "The top compiler compiled none of the benchmark." : text.toString();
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
                        new ArrayList<>());
                topTier = line.get("level").matches("4?");
                depth = 0;
            }
            case "klass" -> names.put(line.get("id"), line.get("name"));
            case "method" -> {
                names.put(line.get("id"), names.getOrDefault(line.get("holder"), "?") + "." + line.get("name"));
                sizes.put(line.get("id"), line.get("bytes"));
            }
            case "parse" -> depth++;
            case "/parse" -> depth--;
            case "call" -> callee = line.get("method");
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
                .add("  ".repeat(Math.max(1, depth)) + mark + " " + names.getOrDefault(callee, "?") + " ("
                        + sizes.getOrDefault(callee, "?") + " bytes) " + decision);
    }
}
