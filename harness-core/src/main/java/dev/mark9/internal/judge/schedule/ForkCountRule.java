package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.StopReason;
import java.util.Optional;

/** A group gets the forks that were asked for, or else at least as many as an answer needs, whatever they take. */
final class ForkCountRule implements CaseRule {
    private static final int MAX_FORKS = 200;

    @Override
    public Optional<Decision> check(GroupResults group) {
        if (group.running().isEmpty() || group.unlinked().isPresent()) {
            return Decision.stop(StopReason.FAILED);
        } else if (group.time.table.isClosed() && group.passes() > 0) {
            return Decision.stop(StopReason.TIME_LIMIT);
        } else if (group.fixedForks() > 0) {
            return group.passes() >= group.fixedForks() ? Decision.stop(StopReason.FIXED_FORKS) : Decision.GO_ON;
        }
        return group.passes() >= MAX_FORKS
                ? Decision.stop(StopReason.FORK_LIMIT)
                : group.passes() < group.leastForks() ? Decision.GO_ON : Optional.empty();
    }
}
