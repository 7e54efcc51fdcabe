package dev.mark9.internal;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A run of many cases on replayed workers, for tools/accuracy.py to time. Its arguments are the count and the result file. */
public final class ReplayedRun {
    private ReplayedRun() {}

    public static void main(String[] args) {
        SimulatedMachine machine = new SimulatedMachine();
        machine.busy = seconds -> seconds % 1 < 0.3;
        Random random = new Random(1);
        // Forks that differ by a few percent use the whole budget, as real ones do.
        List<Workload> workloads = IntStream.range(0, Integer.parseInt(args[0]))
                .mapToObj(i -> new Workload((fork, seconds) ->
                                (50 + i) * (1 + 0.03 * Math.sin(i + 2.0 * fork)) * (1 + 0.02 * random.nextGaussian()))
                        .collecting(200_000, 1_000_000))
                .toList();
        RunData run = machine.runAll(workloads);
        AtomicFile.write(Path.of(args[1]), out -> Json.write(run, out));
        System.gc();
        long live = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        System.out.println(
                run.results().stream().mapToInt(result -> result.forks().size()).sum() + " forks, " + live / 1_000_000
                        + " MB live");
    }
}
