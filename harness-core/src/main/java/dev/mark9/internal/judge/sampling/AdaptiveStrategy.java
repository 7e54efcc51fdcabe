package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.estimate.StratifiedEstimator;
import dev.mark9.internal.judge.noise.QuietRatioDetector;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Mark9's own procedure: warm up on evidence, then measure until no {@link ForkRule} wants more. */
public final class AdaptiveStrategy implements SamplingStrategy {

    private final QuietRatioDetector quiet;
    private final BatchSizer sizer;
    private final ForkState fork;
    private final HeapGrowthRule heap = new HeapGrowthRule();

    /** These see every turn. */
    private final List<ForkRule> warmupRules;

    /** This is asked once the fork has measured for its least time. */
    private final ForkRule firstFork = new FirstForkRule();

    /** Then these are, but less and less often, because they read every sample. */
    private final List<ForkRule> sampleRules =
            List.of(heap, new SampledTimeRule(), new RareCostRule(), new CleanSamplesRule(), new SteadyLevelRule());

    private StopReason reason = StopReason.ENOUGH_SAMPLES;
    private Optional<StopReason> unsteady = Optional.empty();
    private long nextLookNanos;
    private int acceptedStart = -1;

    private boolean cold = true;

    /**
     * Makes a strategy for one fork.
     *
     * @param earlier empty for a case's first fork
     */
    public AdaptiveStrategy(ForkBudget budget, QuietRatioDetector quiet, Optional<WarmupHint> earlier, Random random) {
        this.quiet = quiet;
        sizer = new BatchSizer(budget, random);
        fork = new ForkState(budget, earlier, quiet, sizer);
        warmupRules = List.of(new CompilationRule(), new MinimumWarmupRule(random));
    }

    @Override
    public SampleRequest next(long turnNanos) {
        return sizer.next(turnNanos, heap.shouldTouch(fork));
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch = SampleBatch.after(fork.batches, turn);
        fork.batches.add(batch);
        sizer.accept(batch, quiet.stretchNanos());
        boolean warm = true;
        for (ForkRule rule : warmupRules) {
            warm &= allows(rule);
        }
        cold &= !warm || (batch.faulting() && !fork.ownFaults && !fork.hasWaitedForHeap());
        if (fork.batches.size() > fork.settled) {
            quiet.learn(batch);
        }
    }

    /** Asks a rule, and does as it says. */
    private boolean allows(ForkRule rule) {
        ForkRule.Decision decision = rule.check(fork);
        if (decision.action() != ForkRule.Action.ALLOW) {
            reason = decision.reason();
        }
        if (decision.action() == ForkRule.Action.GIVE_UP && reason != StopReason.NOISY) {
            unsteady = Optional.of(reason);
        }
        startAt(decision.turn());
        return decision.action() != ForkRule.Action.WAIT;
    }

    @Override
    public boolean done() {
        if (fork.start >= fork.batches.size()) {
            return false;
        }
        long least = fork.budget.measure();
        if (acceptedStart != fork.start
                && fork.now() >= nextLookNanos
                && fork.measuredNanos() >= least
                && allows(firstFork)) {
            nextLookNanos = fork.now() + Math.max(least / 5, fork.measuredNanos() / 10);
            if (sampleRules.stream().allMatch(this::allows)) {
                acceptedStart = fork.start;
            }
        }
        return acceptedStart == fork.start;
    }

    @Override
    public long turnNanos() {
        return sizer.turnNanos();
    }

    @Override
    public boolean keepsPace() {
        return true;
    }

    @Override
    public boolean isCold() {
        return cold;
    }

    @Override
    public int start() {
        return fork.start;
    }

    @Override
    public void startAt(int turn) {
        fork.start = Math.max(fork.start, turn);
    }

    @Override
    public ForkSamples recording() {
        Optional<StopReason> gaveUp =
                HeapGrowthRule.isStillGrowing(fork.samples()) ? Optional.of(StopReason.HEAP_GROWING) : unsteady;
        return new ForkSamples(
                fork.batches,
                List.of(fork.measured()),
                fork.settled,
                gaveUp.isEmpty(),
                gaveUp.orElse(reason),
                fork.quietFilter(),
                fork.budget.leastClean(),
                ForkSamples.Reading.CLEAN_MEAN);
    }

    /** Only the first fork raises the warm-up: one that met noise would otherwise lengthen all that follow it. */
    @Override
    public Optional<WarmupHint> hint() {
        List<Sample> samples = fork.samples();
        StratifiedEstimator.Rare before = fork.hint().rare();
        return Optional.of(new WarmupHint(
                fork.earlier.map(WarmupHint::warmupCalls).orElse(fork.warmupCalls),
                samples.isEmpty()
                        ? before
                        : before.plus(new StratifiedEstimator(fork.quietFilter().strict(samples)).rare()),
                fork.ownFaults));
    }
}
