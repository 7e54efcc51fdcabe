package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.judge.sampling.SamplingStrategies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs other cases in a fork before its own, so that the JIT's profiles of shared code are no longer those of one caller. The clock says how many calls
 * each makes in the first fork. Every later fork, of either side, makes just the same ones, so that a matched pair still compiles alike.
 */
final class BulkWarmup {
    /** Enough for the top compiler to have taken a hot call's profile. */
    private static final Duration USUAL = Duration.ofMillis(500);

    /** A dirty JVM runs at most so many other cases, in so much time. */
    private static final int DIRTYING = 24;

    private static final Duration DIRTYING_TIME = Duration.ofMillis(1500);

    private static final long TURN_NANOS = 20_000_000;

    private final Settings settings;
    private final Map<CaseId, List<SampleRequest>> requests = new ConcurrentHashMap<>();

    BulkWarmup(Settings settings) {
        this.settings = settings;
    }

    /** Each runs for the usual time, or for as long as {@code --warmup} asks. */
    void run(Fork fork, Case subject) {
        CaseId own = subject.key();
        List<Case> others = subject.side().warmups().stream()
                .filter(each -> !(each.definition().name().equals(own.benchmark())
                        && own.params().entrySet().containsAll(each.params().entrySet())))
                .toList();
        others = subject.isDirty() ? nearest(others, subject) : others;
        long usual = subject.isDirty()
                ? Math.min(USUAL.toNanos(), DIRTYING_TIME.toNanos() / Math.max(1, others.size()))
                : USUAL.toNanos();
        long wanted = settings.isSmoke()
                ? 0
                : Math.max(usual, settings.get(Options.WARMUP).toNanos());
        int serial = 0;
        for (Case other : others) {
            fork.start(Jobs.of(other, 0, ++serial));
            List<SampleRequest> known = requests.get(other.key());
            if (known == null) {
                requests.putIfAbsent(other.key(), runFor(fork, other, wanted));
            } else {
                known.forEach(fork::take);
            }
            fork.finish();
        }
    }

    /** The benchmarks take turns, those of its own class first, since they are the likeliest to share its code. */
    private static List<Case> nearest(List<Case> others, Case subject) {
        Map<String, Integer> turns = new HashMap<>();
        Map<CaseId, Integer> turn = new HashMap<>();
        others.forEach(
                each -> turn.put(each.key(), turns.merge(each.definition().name(), 1, Integer::sum)));
        Comparator<Case> inTurn = Comparator.comparing(each -> turn.getOrDefault(each.key(), 0));
        Map<Boolean, List<Case>> byClass = others.stream()
                .sorted(inTurn)
                .collect(Collectors.partitioningBy(each -> each.definition()
                        .className()
                        .equals(subject.definition().className())));
        List<Case> far = byClass.getOrDefault(false, List.of());
        return Stream.concat(
                        byClass.getOrDefault(true, List.of()).stream()
                                .limit(Math.max(DIRTYING / 2, DIRTYING - far.size())),
                        far.stream())
                .limit(DIRTYING)
                .toList();
    }

    private static List<SampleRequest> runFor(Fork fork, Case other, long wanted) {
        List<SampleRequest> made = new ArrayList<>(List.of(SamplingStrategies.smokeRequest(other)));
        long last = fork.take(made.get(0)).elapsedNanos();
        int calls = 1;
        // The first call is mostly the loading of classes.
        for (long nanos = 0; nanos < wanted && !other.mode().isBatched(); nanos += last) {
            calls = last < TURN_NANOS && calls < 1 << 28 ? 2 * calls : calls;
            made.add(new SampleRequest(
                    calls, 1, other.isThreaded() ? TURN_NANOS : 0, 0, SampleRequest.Round.SAME, false, false));
            last = fork.take(made.get(made.size() - 1)).elapsedNanos();
        }
        return made;
    }
}
