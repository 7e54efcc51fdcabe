package dev.mark9.internal.common.data;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a benchmark's bytecode can reach of a change. Subjects are given by their places in the {@link Change}.
 *
 * @param subjects those that its code leads to
 * @param hidden further ones that a library or the JDK could get to by a name, which only a run shows
 * @param distance how many methods the search had read when it met the first
 */
public record Reach(List<Integer> subjects, List<Integer> hidden, int distance) {
    public List<Integer> all() {
        return Stream.concat(subjects.stream(), hidden.stream()).toList();
    }

    public boolean isNone() {
        return subjects.isEmpty() && hidden.isEmpty();
    }
}
