package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.fork.worker.monitor.SystemFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The processors to which a fork is confined.
 *
 * @param cpus Linux's numbers for them; empty if it may use all
 */
public record CoreSet(List<Integer> cpus) {
    private static final String TASKSET = "taskset";
    private static final String ALLOWED = "Cpus_allowed_list:";

    /**
     * A set for each of so many jobs.
     *
     * @throws BadInput if this machine cannot keep that many apart
     */
    public static List<CoreSet> forJobs(int jobs) {
        if (jobs == 1) {
            return List.of(new CoreSet(List.of()));
        } else if (Stream.of(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                .noneMatch(folder -> new File(folder, TASKSET).canExecute())) {
            throw new BadInput(
                    "--jobs needs Linux's taskset, to keep each case on cores of its own. It is not on the PATH.");
        }
        return split(SystemFiles.get("").toPath(), jobs);
    }

    /** Deals the physical cores that this process may use into equal sets. A core's hardware threads stay together. */
    static List<CoreSet> split(Path root, int jobs) {
        Map<Integer, List<Integer>> cores = new TreeMap<>();
        try {
            String allowed = Files.readAllLines(root.resolve("proc/self/status"), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.startsWith(ALLOWED))
                    .findFirst()
                    .orElseThrow(() -> new IOException("the allowed processors are not listed"));
            for (int cpu : numbers(allowed.substring(ALLOWED.length()))) {
                Path siblings = root.resolve("sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list");
                cores.computeIfAbsent(numbers(Files.readString(siblings)).get(0), key -> new ArrayList<>())
                        .add(cpu);
            }
        } catch (IOException e) {
            throw BadInput.io("--jobs needs to know which processors share a core, which only Linux tells", e);
        }
        int each = cores.size() / jobs;
        if (each == 0) {
            throw new BadInput("--jobs " + jobs + " needs as many physical cores, but this process may use only "
                    + cores.size() + ".");
        }
        List<List<Integer>> all = List.copyOf(cores.values());
        return IntStream.range(0, jobs)
                .mapToObj(job -> new CoreSet(all.subList(job * each, (job + 1) * each).stream()
                        .flatMap(List::stream)
                        .toList()))
                .toList();
    }

    /** Reads a list such as {@code 0-3,8}. */
    private static List<Integer> numbers(String list) {
        return Stream.of(list.strip().split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMap(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                        .boxed())
                .toList();
    }

    /** A JVM that sees one processor would choose another collector. */
    List<String> jvmArgs() {
        return cpus.size() == 1 ? List.of("-XX:ActiveProcessorCount=2") : List.of();
    }

    List<String> confine(List<String> command) {
        String list = cpus.stream().map(String::valueOf).collect(Collectors.joining(","));
        return cpus.isEmpty()
                ? command
                : Stream.concat(Stream.of(TASKSET, "-c", list), command.stream())
                        .toList();
    }
}
