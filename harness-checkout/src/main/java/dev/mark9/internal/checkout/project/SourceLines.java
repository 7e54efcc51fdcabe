package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Finds the text of the lines that a comparison names. */
public final class SourceLines {
    private static final int MAX_LENGTH = 160;

    private final Git git;
    private final List<String> commits;
    private final Map<String, Map<String, ?>> trees = new HashMap<>();
    private final Map<List<String>, Optional<String>> paths = new HashMap<>();
    private final Map<String, List<String>> texts = new HashMap<>();

    /** Prepares that for the commits of the two sides. */
    public SourceLines(Git git, String older, String newer) {
        this.git = git;
        commits = List.of(older, newer);
    }

    public RunData addTo(RunData run) {
        Map<String, String> named = new TreeMap<>();
        BiConsumer<String, String> note =
                (method, file) -> path(commits.get(1), method, file).ifPresent(path -> named.put(method, path));
        run.grown().forEach(finding -> note.accept(finding.method(), finding.file()));
        for (ComparisonData each : run.comparisons()) {
            Stream.ofNullable(each.details().work())
                    .flatMap(work -> work.lines().stream())
                    .forEach(line -> note.accept(line.method(), line.file()));
            each.effects()
                    .memories()
                    .flatMap(memory -> memory.lines().stream())
                    .forEach(line -> note.accept(line.method(), line.file()));
            Stream.ofNullable(each.details().explanation())
                    .flatMap(why -> why.methods().stream())
                    .forEach(method -> note.accept(
                            method.method(),
                            Labels.method(Labels.owner(method.method())).replaceFirst("\\$.*", "") + ".java"));
        }
        return run.withComparisons(run.comparisons().stream()
                        .map(each -> each.details().work() == null
                                ? each
                                : each.counted(
                                        addTo(each.details().work()),
                                        each.details().notCounted()))
                        .toList())
                .annotated(run.differentAnswers(), named);
    }

    public WorkChange addTo(WorkChange work) {
        return work.withSources(this::text);
    }

    /** Empty unless exactly one file of the project could be that of the method's class, or exactly one such has changed. */
    private Optional<String> path(String commit, String method, String file) {
        String ending = ("/" + Labels.owner(Labels.owner(method)).replace('.', '/') + "/" + file).replace("//", "/");
        return paths.computeIfAbsent(List.of(commit, ending), key -> {
            List<String> named = tree(commit).keySet().stream()
                    .filter(name -> ("/" + name).endsWith(ending))
                    .toList();
            List<String> files = named.size() == 1
                    ? named
                    : named.stream()
                            .filter(name -> !Objects.equals(
                                    tree(commits.get(0)).get(name),
                                    tree(commits.get(1)).get(name)))
                            .toList();
            return files.size() == 1 ? Optional.of(files.get(0)) : Optional.empty();
        });
    }

    private String text(WorkChange.Line line) {
        String commit = commits.get(line.gone() ? 0 : 1);
        List<String> text = path(commit, line.method(), line.file())
                .map(file -> texts.computeIfAbsent(
                        commit + ":" + file,
                        blob -> git.text("cat-file", "blob", blob).lines().toList()))
                .orElse(List.of());
        String found = line.line() > 0 && line.line() <= text.size()
                ? text.get(line.line() - 1).strip().replace('\t', ' ')
                : "";
        return found.length() > MAX_LENGTH ? found.substring(0, MAX_LENGTH) + "..." : found;
    }

    private Map<String, ?> tree(String commit) {
        return trees.computeIfAbsent(commit, git::tree);
    }
}
