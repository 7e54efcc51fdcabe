package dev.mark9.internal.judge.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkMetricsTest {
    /** A turn that reports the end of the round before it, with so many calls and twice as many hits. */
    private static long[] closing(double calls) {
        return LongStream.concat(
                        LongStream.of(6),
                        DoubleStream.of(0, 0, 0, 2 * calls, calls, calls > 0 ? 1 : 0)
                                .mapToLong(Double::doubleToLongBits))
                .toArray();
    }

    @Test
    void aRoundCountsIfAnyOfItsTurnsWasMeasured() {
        List<SampleBatch> batches = new ArrayList<>();
        for (double calls : new double[] {0, 1000, 0}) {
            batches.add(SampleBatch.after(batches, new Turn(new long[0], 1, 0, Load.UNKNOWN, closing(calls))));
        }
        OperationScale scale =
                new OperationScale(1, 0, List.of(new Job.Count("hits", Job.CountKind.OPERATIONS, 1)), 0, false);
        assertThat(ForkMetrics.metrics(batches, Set.of(batches.get(1)), closing(50), scale))
                .extracting(Metric::total, Metric::perOp)
                .containsExactly(org.assertj.core.groups.Tuple.tuple(100.0, 2.0));
    }

    /** A window of two threads that lasts 25 ms, in which other processes had so many milliseconds. */
    private static Turn window(long calls, long foreignMillis) {
        long[] row = new long[Signal.COLUMNS];
        row[Signal.CALLS] = calls;
        row[Signal.NANOS] = 50_000_000;
        long lost = foreignMillis * 1_000_000;
        return new Turn(
                row,
                25_000_000,
                0,
                new Load(50_000_000 - lost, 0, 0, 50_000_000 - lost, lost, lost, 0, 2),
                new long[0]);
    }

    private static ForkData threaded(Turn... windows) {
        List<SampleBatch> batches = new ArrayList<>();
        Stream.of(windows).forEach(window -> batches.add(SampleBatch.after(batches, window)));
        return ForkFigures.of(
                ForkSamples.from(0, batches, ForkSamples.Reading.WINDOWS),
                new OperationScale(1, 0, List.of(), 2, false));
    }

    @Test
    void windowsThatOtherProcessesDisturbedAreLeftOutIfEnoughRemain() {
        ForkData fork = threaded(window(1000, 0), window(500, 25), window(1000, 0), window(500, 25), window(1000, 0));
        assertThat(List.of(
                        fork.times().timeNs(),
                        fork.times().rawNs(),
                        fork.times().cpuNs()))
                .containsExactly(50_000.0, 62_500.0, 50_000.0);
        assertThat(fork.taints().discards()).containsEntry("preempted", 2L);
        assertThat(fork.taints().lostShare()).isZero();

        ForkData loaded = threaded(window(500, 25), window(500, 25), window(1000, 0), window(500, 25));
        assertThat(loaded.times().timeNs()).isEqualTo(80_000);
        assertThat(loaded.taints().lostShare()).isGreaterThan(0.2);
    }
}
