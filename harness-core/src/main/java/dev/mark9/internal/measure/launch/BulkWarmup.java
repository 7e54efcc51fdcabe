package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import java.time.Duration;

/** Runs other benchmarks in a fork before its own, so that the JIT's profiles of shared code are no longer those of one caller. */
final class BulkWarmup {
    /** Enough for the top compiler to have taken a hot call's profile. */
    private static final Duration USUAL = Duration.ofMillis(500);

    private static final long TURN_NANOS = 20_000_000;

    private BulkWarmup() {}

    /** Each runs for the usual time, or for as long as {@code --warmup} asks. */
    static void run(Fork fork, Case subject, Settings settings) {
        long wanted = settings.isSmoke()
                ? 0
                : Math.max(USUAL.toNanos(), settings.get(Options.WARMUP).toNanos());
        int serial = 0;
        for (Case other : subject.side().warmups().stream()
                .filter(each -> !each.key().equals(subject.key()))
                .toList()) {
            fork.start(Jobs.of(other, 0, ++serial));
            long last = fork.take(SamplingStrategies.smokeRequest(other)).elapsedNanos();
            int calls = 1;
            for (long nanos = last; nanos < wanted && !other.mode().isBatched(); nanos += last) {
                calls = last < TURN_NANOS && calls < 1 << 28 ? 2 * calls : calls;
                last = fork.take(new SampleRequest(
                                calls,
                                1,
                                other.isThreaded() ? TURN_NANOS : 0,
                                0,
                                SampleRequest.Round.SAME,
                                false,
                                false))
                        .elapsedNanos();
            }
            fork.finish();
        }
    }
}
