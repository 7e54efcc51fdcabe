package dev.mark9.corpus.trace;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Fork;
import dev.mark9.internal.measure.launch.Launcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Forks that answer from traces, on a clock of their own. A fork gives its recorded turns whatever it is asked for, so a
 * policy can choose when to stop and what counts, but not how long samples and turns are.
 */
public final class ReplayLauncher implements Launcher {
    private final List<String> facts;
    private final Map<String, List<List<Trace>>> launches = new TreeMap<>();
    /** How many forks each benchmark has had on each side. */
    private final Map<CaseId, Integer> launched = new HashMap<>();

    private final OptionalLong seed;

    private long now;
    private int forks;
    private int overruns;

    /**
     * Replays the files of one machine and JVM.
     *
     * @param seed draws the launches, with replacement; if empty they come in the order they were recorded
     */
    public ReplayLauncher(List<TraceFile> files, OptionalLong seed) {
        this.facts = files.get(0).facts();
        this.seed = seed;
        files.stream()
                .flatMap(file -> file.launches().stream())
                .forEach(launch -> launches.computeIfAbsent(launch.get(0).benchmark(), key -> new ArrayList<>())
                        .add(launch));
    }

    /** How many launches there are of each benchmark, the calibration's left out. */
    public Map<String, Integer> recorded() {
        Map<String, Integer> counts = new TreeMap<>();
        launches.forEach((name, all) -> counts.put(name, all.size()));
        counts.keySet().removeIf(name -> name.startsWith(RecordingLauncher.CALIBRATION));
        return counts;
    }

    public long nanoTime() {
        return now;
    }

    /** The share of forks that were asked for more than their trace holds, and so went round its last third again. */
    public double overrunShare() {
        return (double) overruns / Math.max(1, forks);
    }

    /** A benchmark's n-th launch depends on nothing else, so that two policies meet the same forks, and a pair stays together. */
    private Trace draw(String name, String side) {
        List<List<Trace>> all = Objects.requireNonNull(launches.get(name), name);
        int next = launched.merge(new CaseId(name, Map.of(), side), 1, Integer::sum) - 1;
        SplittableRandom random = new SplittableRandom(Objects.hash(seed.orElse(0), name, next));
        List<Trace> launch = all.get(seed.isPresent() ? random.nextInt(all.size()) : next % all.size());
        return launch.get((random.nextInt(2) + (side.equals("new") ? 1 : 0)) % launch.size());
    }

    @Override
    public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
        return new Fork() {
            private @Nullable Trace trace;
            private int taken;

            @Override
            public void start(Job job) {
                trace = draw(
                        RecordingLauncher.name(subject, job), subject.side().label());
                taken = 0;
                forks++;
                now += trace.overheadNanos();
            }

            @Override
            public Turn take(SampleRequest request) {
                int length = Objects.requireNonNull(trace).turns().size();
                int tail = Math.max(1, length / 3);
                overruns += taken == length ? 1 : 0;
                int index = taken < length ? taken : length - tail + (taken - length) % tail;
                taken++;
                now += trace.wallNanos()[index];
                return trace.turns().get(index);
            }

            @Override
            public Turn finish() {
                return new Turn(new long[0], 0, 0, Load.UNKNOWN, new long[0]);
            }

            @Override
            public List<String> describe() {
                return facts;
            }

            @Override
            public void close() {}
        };
    }
}
