package dev.mark9.internal.measure.run;

import dev.mark9.internal.measure.launch.Fork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * JVMs that have been started ahead of their passes, and have run no code of the user's yet. A case's first fork has to run on
 * long after its compiler has gone idle, so starting its next two beside it takes hardly any time.
 */
final class SpareForks implements AutoCloseable {
    /** The rest of the forks that every case gets. */
    private static final int FOR_A_CASE = 2;

    private static final int MAX_FORKS = 16;
    private static final double MAX_MEMORY_SHARE = 0.1;

    private final List<Spare> spares = new ArrayList<>();

    private record Spare(int group, Fork fork, double memoryShare) {}

    /**
     * Starts as many of a group's spares as there is room for.
     *
     * @param memoryShare the most that each will hold
     */
    void start(int group, double memoryShare, Supplier<Fork> launch) {
        for (int i = 0; i < FOR_A_CASE && hasRoomFor(memoryShare); i++) {
            spares.add(new Spare(group, launch.get(), memoryShare));
        }
    }

    private boolean hasRoomFor(double memoryShare) {
        return spares.size() < MAX_FORKS
                && memoryShare + spares.stream().mapToDouble(Spare::memoryShare).sum() <= MAX_MEMORY_SHARE;
    }

    Optional<Fork> take(int group) {
        Optional<Spare> spare =
                spares.stream().filter(each -> each.group == group).findFirst();
        spare.ifPresent(spares::remove);
        return spare.map(Spare::fork);
    }

    @Override
    public void close() {
        spares.forEach(spare -> spare.fork.close());
    }
}
