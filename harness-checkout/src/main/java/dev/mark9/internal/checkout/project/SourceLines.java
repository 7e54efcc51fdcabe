package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the text of the lines that a comparison names. */
public final class SourceLines {
    private static final int MAX_LENGTH = 160;

    private final Git git;
    private final List<String> commits;
    private final Map<String, Set<String>> names = new HashMap<>();
    private final Map<List<String>, List<String>> texts = new HashMap<>();

    /** Prepares that for the commits of the two sides. */
    public SourceLines(Git git, String older, String newer) {
        this.git = git;
        commits = List.of(older, newer);
    }

    public RunData addTo(RunData run) {
        return run.withComparisons(run.comparisons().stream()
                .map(each -> each.details().work() == null
                        ? each
                        : each.counted(
                                addTo(each.details().work()), each.details().notCounted()))
                .toList());
    }

    public WorkChange addTo(WorkChange work) {
        return work.withSources(this::text);
    }

    /** Empty unless exactly one file of the project could be its class's. */
    private String text(WorkChange.Line line) {
        String commit = commits.get(line.gone() ? 0 : 1);
        String ending = ("/" + Labels.owner(Labels.owner(line.method())).replace('.', '/') + "/" + line.file())
                .replace("//", "/");
        List<String> text = texts.computeIfAbsent(List.of(commit, ending), key -> {
            List<String> files = names
                    .computeIfAbsent(commit, absent -> git.tree(commit).keySet())
                    .stream()
                    .filter(name -> ("/" + name).endsWith(ending))
                    .toList();
            return files.size() == 1
                    ? git.text("cat-file", "blob", commit + ":" + files.get(0))
                            .lines()
                            .toList()
                    : List.of();
        });
        String found = line.line() > 0 && line.line() <= text.size()
                ? text.get(line.line() - 1).strip().replace('\t', ' ')
                : "";
        return found.length() > MAX_LENGTH ? found.substring(0, MAX_LENGTH) + "..." : found;
    }
}
