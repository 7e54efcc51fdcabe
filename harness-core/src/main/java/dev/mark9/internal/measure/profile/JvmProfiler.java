package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.common.settings.ProfileRequest;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import java.io.IOException;
import java.lang.annotation.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The profilers that read what the JVM says of itself. Their results have JMH's names and units. */
record JvmProfiler(ProfileRequest request) implements CaseProfiler {
    private static final Pattern SAFEPOINT = Pattern.compile("Reaching safepoint: (\\d+) ns.*Total: (\\d+) ns");

    @Override
    public List<Profile> profile(Target target) throws IOException {
        Path log = Files.createFile(target.workspace().newFile(".log"));
        boolean safepoints = request.kind() == ProfileKind.SAFEPOINTS;
        try (ProfiledFork profiled = target.launch(
                safepoints ? List.of("-Xlog:safepoint:file=\"" + log + "\":none:filecount=0") : List.of())) {
            // The first reading loads classes of its own.
            counters(profiled);
            profiled.warmUp();
            if (request.kind() == ProfileKind.PAUSES) {
                profiled.fork.command(
                        ProfilerCommands.WATCH_PAUSES,
                        request.find("period").orElse("50") + "000",
                        request.find("threshold").orElse("500") + "000");
            }
            Map<String, Double> before = counters(profiled);
            int logged = Files.readString(log).length();
            double seconds = (double) profiled.run(NANOS) / 1e9;
            Map<String, Double> after = counters(profiled);
            ToDoubleFunction<String> growth = name -> after.getOrDefault(name, 0.0) - before.getOrDefault(name, 0.0);
            List<Profile.Result> results = switch (request.kind()) {
                case COMP ->
                    List.of(
                            new Profile.Result("compiler.time.profiled", growth.applyAsDouble("compiler"), "ms"),
                            new Profile.Result("compiler.time.total", after.getOrDefault("compiler", 0.0), "ms"));
                case CL ->
                    Stream.of("load", "unload")
                            .flatMap(name -> Stream.of(
                                    new Profile.Result(
                                            "class." + name, growth.applyAsDouble(name) / seconds, "classes/sec"),
                                    new Profile.Result(
                                            "class." + name + ".norm",
                                            growth.applyAsDouble(name) / profiled.operations(),
                                            "classes/op")))
                            .toList();
                case MEMPOOL -> pools(after);
                case PAUSES -> spread("pauses", profiled.fork.command(ProfilerCommands.PAUSES).stream());
                default -> safepoints(Files.readString(log).substring(logged), seconds);
            };
            profiled.fork.finish();
            return List.of(Profile.ofResults(request.kind(), results, ""));
        }
    }

    private static Map<String, Double> counters(ProfiledFork profiled) {
        List<String> words = profiled.fork.command(ProfilerCommands.COUNTERS);
        Map<String, Double> counters = new TreeMap<>();
        for (int i = 0; i < words.size(); i += 2) {
            counters.put(words.get(i), Double.valueOf(words.get(i + 1)));
        }
        return counters;
    }

    private static List<Profile.Result> pools(Map<String, Double> counters) {
        List<Profile.Result> pools = counters.entrySet().stream()
                .filter(each -> each.getKey().startsWith("mempool."))
                .map(each -> new Profile.Result(each.getKey() + ".used", each.getValue() / 1024, "KiB"))
                .toList();
        return Stream.concat(
                        pools.stream(),
                        Stream.of(
                                new Profile.Result(
                                        "mempool.total.codeheap.used",
                                        pools.stream()
                                                .filter(pool -> pool.name().contains("Code"))
                                                .mapToDouble(Profile.Result::value)
                                                .sum(),
                                        "KiB"),
                                new Profile.Result(
                                        "mempool.total.used",
                                        pools.stream()
                                                .mapToDouble(Profile.Result::value)
                                                .sum(),
                                        "KiB")))
                .toList();
    }

    static List<Profile.Result> safepoints(String log, double seconds) {
        List<MatchResult> all = SAFEPOINT.matcher(log).results().toList();
        return Stream.of(
                        List.of(new Profile.Result("safepoints.interval", 1000 * seconds, "ms")),
                        spread("safepoints.pause", all.stream().map(each -> each.group(2))),
                        spread("safepoints.ttsp", all.stream().map(each -> each.group(1))))
                .flatMap(List::stream)
                .toList();
    }

    /** The sum, count, mean and percentiles of some times, which are given in nanoseconds. */
    private static List<Profile.Result> spread(String name, Stream<String> nanos) {
        double[] millis =
                nanos.mapToDouble(each -> Double.parseDouble(each) / 1e6).toArray();
        List<Profile.Result> results = new ArrayList<>(List.of(
                new Profile.Result(name, Arrays.stream(millis).sum(), "ms"),
                new Profile.Result(name + ".count", millis.length, "#")));
        if (millis.length > 0) {
            results.add(new Profile.Result(name + ".avg", Stats.mean(millis), "ms"));
            Stream.of("0.50", "0.90", "0.99", "1.00")
                    .forEach(share -> results.add(new Profile.Result(
                            name + ".p" + share, Stats.quantile(millis, Double.parseDouble(share)), "ms")));
        }
        return results;
    }
}
