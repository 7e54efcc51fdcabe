package dev.mark9.internal.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.data.Metric;
import dev.mark9.internal.noise.SampleBatch;
import dev.mark9.internal.worker.protocol.Job;
import dev.mark9.internal.worker.protocol.Load;
import dev.mark9.internal.worker.protocol.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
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
                new OperationScale(1, 0, List.of(new Job.Count("hits", Job.CountKind.OPERATIONS, 1)), false, false);
        assertThat(ForkMetrics.metrics(batches, Set.of(batches.get(1)), closing(50), scale))
                .extracting(Metric::total, Metric::perOp)
                .containsExactly(org.assertj.core.groups.Tuple.tuple(100.0, 2.0));
    }
}
