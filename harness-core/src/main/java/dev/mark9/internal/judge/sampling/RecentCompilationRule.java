package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;

/** A fork does not stop so soon after a burst of compilation that its effect could not have been seen. */
final class RecentCompilationRule implements ForkRule {
    @Override
    public Decision check(ForkState fork) {
        return Decision.waitIf(
                fork.now() - fork.compiledAt < Math.min(CompilationRule.WINDOW_NANOS, fork.budget.measure())
                        && fork.now() < fork.budget.compileCap(),
                StopReason.COMPILER_IDLE);
    }
}
