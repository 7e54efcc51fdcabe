package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.common.settings.ProfileRequest;
import dev.mark9.internal.define.plan.Differences;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Attaches Linux's {@code perf stat} to a warm fork. It counts the whole process, and so the harness between samples too. */
final class PerfProfiler implements CaseProfiler {
    private static final String USUAL_EVENTS =
            "task-clock,context-switches,cpu-migrations,page-faults,cycles,instructions,branches,branch-misses,"
                    + "stalled-cycles-frontend,stalled-cycles-backend,L1-dcache-loads,L1-dcache-load-misses,L1-icache-load-misses,LLC-loads,LLC-load-misses,dTLB-load-misses,iTLB-load-misses";

    private final ProfileRequest request;
    private List<String> events;

    PerfProfiler(ProfileRequest request) {
        this.request = request;
        events = request.list("events", USUAL_EVENTS);
    }

    @Override
    public String check(Target target) throws IOException {
        List<String> wanted = events;
        List<String> counted = new ArrayList<>();
        String complaint = "";
        try (ProfiledFork profiled = target.launch(List.of())) {
            // One at a time, because perf refuses a whole list for one event that it does not know.
            for (String event : wanted) {
                String output = stat(target, profiled, List.of(event), () -> {});
                if (output.lines().anyMatch(line -> line.matches("([\\d.]+|<not counted>);.*"))) {
                    counted.add(event);
                } else if (complaint.isEmpty()) {
                    complaint = output.contains("<not supported>")
                            ? "this machine does not count " + event
                            : String.join(" ", output.strip().lines().limit(3).toList());
                }
            }
        }
        if (counted.isEmpty()) {
            throw new BadInput(
                    "The profiler " + request.name() + " can count nothing here: " + complaint.replaceFirst("\\.$", "")
                            + ". Hardware counters need a real or a dedicated machine, and kernel.perf_event_paranoid at 2 or less.");
        }
        events = counted;
        List<String> lacking =
                wanted.stream().filter(event -> !counted.contains(event)).toList();
        return lacking.isEmpty()
                ? ""
                : "This machine does not count " + Differences.some(lacking) + ", so it gives only "
                        + String.join(", ", counted) + ".";
    }

    /** What perf says of the time in which some work is done. It counts for as long as its command runs, which waits for its input to close. */
    private String stat(Target target, ProfiledFork profiled, List<String> some, Runnable work) throws IOException {
        Path output = target.workspace().newFile(".perf");
        ProcessBuilder command = new ProcessBuilder(
                        "perf",
                        "stat",
                        "-x",
                        ";",
                        "-e",
                        String.join(",", some),
                        "-p",
                        Long.toString(profiled.fork.pid()),
                        "--",
                        "sh",
                        "-c",
                        "echo; read line; true")
                .redirectError(output.toFile());
        command.environment().put("LC_ALL", "C");
        Process perf;
        try {
            perf = command.start();
        } catch (IOException e) {
            throw new BadInput(
                    "The profiler " + request.name()
                            + " needs Linux's perf on the PATH. Debian's package is linux-perf, and Ubuntu's linux-tools-generic.",
                    e);
        }
        try (InputStream ready = perf.getInputStream()) {
            if (ready.read() >= 0) {
                work.run();
            }
        } finally {
            perf.getOutputStream().close();
            perf.onExit().join();
        }
        return Files.readString(output);
    }

    @Override
    public List<Profile> profile(Target target) throws IOException {
        try (ProfiledFork profiled = target.launch(List.of())) {
            profiled.warmUp();
            String output = stat(target, profiled, events, () -> profiled.run(NANOS));
            profiled.fork.finish();
            boolean each = request.kind() == ProfileKind.PERFNORM;
            return List.of(Profile.ofResults(
                    request.kind(),
                    read(output, each ? profiled.operations() : 1, each ? "/op" : ""),
                    each ? "" : "Totals of " + Math.round(profiled.operations()) + " operations."));
        }
    }

    /** Reads lines of a count, its unit and the event. A processor with two kinds of core has a line for each, which perf has
     * scaled up as if the process had run on that kind alone. So each is weighted by the share of the time that it was counted. */
    static List<Profile.Result> read(String output, double operations, String per) {
        Map<String, Double> counts = new LinkedHashMap<>();
        Map<String, String> units = new HashMap<>();
        Map<String, Double> shares = new HashMap<>();
        output.lines()
                .filter(line -> line.matches("\\d[\\d.]*;.*;.*"))
                .map(line -> line.split(";", -1))
                .forEach(fields -> {
                    String event =
                            fields[2].replaceFirst("^cpu_\\w+/([^/]+)/.*", "$1").replaceFirst(":u$", "");
                    double share = fields.length > 4 && fields[4].matches("[\\d.]+")
                            ? Math.max(0.01, Double.parseDouble(fields[4]))
                            : 100;
                    counts.merge(event, share * Double.parseDouble(fields[0]), Double::sum);
                    shares.merge(event, share, Double::sum);
                    units.put(event, fields[1].isEmpty() ? "#" : fields[1]);
                });
        counts.replaceAll((event, count) -> count / Math.min(100, shares.getOrDefault(event, 100.0)));
        List<Profile.Result> results = new ArrayList<>();
        counts.forEach((event, count) -> results.add(
                new Profile.Result(event, count / Math.max(Double.MIN_NORMAL, operations), units.get(event) + per)));
        double cycles = counts.getOrDefault("cycles", 0.0);
        double instructions = counts.getOrDefault("instructions", 0.0);
        if (cycles > 0 && instructions > 0) {
            Collections.addAll(
                    results,
                    new Profile.Result("CPI", cycles / instructions, "clks/insn"),
                    new Profile.Result("IPC", instructions / cycles, "insns/clk"));
        }
        return results;
    }
}
