package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes {@link SampleFilter}s that discard what ran on a busy core, as far as the probe's quiet ratio is known. */
public final class QuietFilter {
    public static final QuietFilter NONE = new QuietFilter(QuietRatio.UNKNOWN);

    private final QuietRatio quietRatio;

    QuietFilter(QuietRatio quietRatio) {
        this.quietRatio = quietRatio;
    }

    QuietRatio quietRatio() {
        return quietRatio;
    }

    /** A filter that discards every sample that was not seen on a quiet core. */
    public SampleFilter strict(List<Sample> samples) {
        return new SampleFilter(samples, quietRatio);
    }

    /** The strict filter if it leaves enough, and otherwise one that ignores the probe. */
    public SampleFilter lenient(List<Sample> samples, long minCleanNanos) {
        SampleFilter strict = strict(samples);
        return !strict.usesProbe() || strict.hasClean(minCleanNanos) ? strict : NONE.strict(samples);
    }

    /** A filter for JMH's iterations. Each may have an input of its own, so none can be left out for want of a quiet core. */
    public SampleFilter lenientForAll(List<List<Sample>> iterations, long minCleanNanos) {
        List<Sample> samples = iterations.stream().flatMap(List::stream).toList();
        SampleFilter strict = strict(samples);
        return iterations.stream().anyMatch(each -> strict.clean(each).isEmpty())
                ? NONE.strict(samples)
                : lenient(samples, minCleanNanos);
    }

    /** The share of the probe's readings in these turns that met a busy core; 0 without the probe. */
    public double busyShare(List<SampleBatch> turns) {
        return Switching.of(SampleBatch.samplesOf(turns), quietRatio).busyShare();
    }

    /** What a result keeps of the probe, for a fork whose figure comes from this filter. */
    public ForkData.Core describe(SampleFilter chosen, @Nullable ClockFit clock) {
        Switching switching = Switching.of(chosen.samples(), quietRatio);
        return new ForkData.Core(
                chosen.usesProbe(),
                quietRatio,
                chosen.usesProbe()
                        ? Stats.mean(Stats.of(chosen.calmest(chosen.clean(chosen.samples())), Sample::paceNanos))
                        : 0,
                switching.busyShare(),
                switching.switchShare(),
                clock);
    }

    /** The causes that could not be seen in these turns. */
    public List<String> unobserved(List<SampleBatch> batches, boolean threaded) {
        SampleBatch first = batches.get(0);
        return Taint.ids((first.samples().get(0).faults() < 0 ? Taint.PAGE_FAULTS.bit() : 0)
                | (threaded || first.load().waitNanos() == Signal.ABSENT ? Taint.PREEMPTED.bit() : 0)
                | (Probe.ran(quietRatio) ? 0 : Taint.BUSY_CORE.bit()));
    }
}
