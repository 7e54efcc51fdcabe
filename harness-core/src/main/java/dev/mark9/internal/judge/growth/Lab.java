package dev.mark9.internal.judge.growth;

import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Shape;
import java.util.List;
import java.util.Map;

/** Where shapes are replayed under counting, on one side or on two. */
public interface Lab {
    /** A shape, at some numbers of copies. */
    record Request(Shape shape, List<Integer> copies) {}

    /**
     * What one side has done with one.
     *
     * @param work at each number of copies, up to the first at which it did not end as {@code DONE}
     * @param end how the last ended
     * @param places the work of the last in each watched place, by a hash of that
     */
    record Counts(List<Long> work, Replay.End end, Map<Integer, Long> places) {
        /** At how many sizes it has run to its end. */
        int whole() {
            return work.size() - (end == Replay.End.DONE ? 0 : 1);
        }

        boolean isFault() {
            return end == Replay.End.STACK || end == Replay.End.HEAP;
        }
    }

    /** Each request's counts, the old side's first. No replay does more than so much work. */
    List<List<Counts>> count(List<Request> requests, long work);
}
