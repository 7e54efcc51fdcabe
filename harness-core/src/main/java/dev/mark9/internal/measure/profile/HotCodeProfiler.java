package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.common.settings.ProfileRequest;
import dev.mark9.internal.measure.launch.ForkFailed;
import java.io.IOException;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Samples the address that a fork is executing, and shows the hottest stretches of its machine code. */
final class HotCodeProfiler implements CaseProfiler {
    private static final Pattern SAMPLE = Pattern.compile("(?:^|.*;)0x(\\p{XDigit}+)(?:_\\[.])? (\\d+)");
    /** Samples that are no more bytes apart than this are of one region. */
    private static final int GAP = 64;

    private static final int MARGIN = 24;
    private static final String TIMER = "cpu";

    private final ProfileRequest request;
    /** Empty if async-profiler does not run here. */
    private String event = "";

    HotCodeProfiler(ProfileRequest request) {
        this.request = request;
    }

    @Override
    public String check(Target target) throws IOException {
        String wanted = request.list("events", "cycles").get(0);
        String fault = "";
        for (String candidate : List.of(wanted, TIMER)) {
            try (ProfiledFork profiled = target.launch(List.of())) {
                profiled.async(start(candidate));
                profiled.async("stop");
                event = candidate;
                break;
            } catch (ForkFailed e) {
                fault = FlameGraphProfiler.reason(e);
            }
        }
        String sampling = event.isEmpty()
                ? "It cannot sample here (" + fault + "), so it lists the loop's code without shares. "
                : event.equals(wanted)
                        ? (request.list("events", "").size() > 1
                                ? "It samples only the first event, " + wanted + ". "
                                : "")
                        : "This machine cannot count " + wanted + ", so it samples with a timer. ";
        return (sampling + Disassembly.obstacle(target.subject(), new Objdump(target.workspace()))).strip();
    }

    private String start(String sampled) {
        long nanos = 1_000_000_000L / Long.parseLong(request.find("frequency").orElse("4000"));
        // For a counter the interval is in events, and a processor has some three cycles in a nanosecond.
        return "start,features=pcaddr,event=" + sampled + ",interval="
                + Math.max(10_000, sampled.equals(TIMER) ? nanos : 3 * nanos);
    }

    @Override
    public List<Profile> profile(Target target) throws IOException {
        if (event.isEmpty()) {
            return new ListingProfiler(ProfileKind.ASM).profile(target);
        }
        StringBuilder collapsed = new StringBuilder();
        List<String> log = ListingProfiler.log(
                target, List.of("-XX:+LogVMOutput", "-XX:+DebugNonSafepoints", "-XX:+PrintAssembly"), profiled -> {
                    profiled.async("version");
                    profiled.warmUp();
                    profiled.async(start(event));
                    profiled.run(NANOS);
                    profiled.async("stop");
                    collapsed.append(profiled.async("collapsed"));
                });
        return List.of(ListingProfiler.keep(
                ProfileKind.PERFASM,
                target,
                listing(collapsed.toString(), Disassembly.all(log), new Objdump(target.workspace()))));
    }

    /** A stretch of one compiled method's code. */
    private record Region(Disassembly method, long from, long to, long samples) {}

    String listing(String collapsed, List<Disassembly> methods, Disassembly.Decoder decoder) throws IOException {
        NavigableMap<Long, Long> samples = new TreeMap<>();
        collapsed
                .lines()
                .map(SAMPLE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> samples.merge(
                        Long.parseUnsignedLong(line.group(1), 16), Long.valueOf(line.group(2)), Long::sum));
        double total = Math.max(
                1,
                collapsed
                        .lines()
                        .filter(line -> line.matches(".* \\d+"))
                        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                        .sum());
        List<Region> regions = regions(samples, methods);
        if (regions.isEmpty()) {
            return "No sample fell in compiled code.";
        }
        StringBuilder text = new StringBuilder(Math.round(total) + " samples of "
                + (event.equals(TIMER) ? "a timer" : event) + ", of which "
                + Units.percent(
                        (double) regions.stream().mapToLong(Region::samples).sum() / total)
                + " fell in compiled Java code. A sample often lands just after the instruction that took the time.\n");
        double least = Double.parseDouble(request.find("hotThreshold").orElse("0.1"));
        int most = Integer.parseInt(request.find("top").orElse("20"));
        for (int i = 0;
                i < Math.min(most, regions.size()) && (i == 0 || (double) regions.get(i).samples >= least * total);
                i++) {
            Region region = regions.get(i);
            text.append("\nRegion ")
                    .append(i + 1)
                    .append(", ")
                    .append(Units.percent((double) region.samples / total))
                    .append(": ")
                    .append(region.method.title())
                    .append('\n');
            NavigableMap<Long, String> lines = region.method.lines(decoder, true);
            lines.subMap(region.from - MARGIN, true, region.to + MARGIN, true).forEach((at, line) -> {
                long here =
                        samples.subMap(at, Objects.requireNonNullElse(lines.higherKey(at), at + 1)).values().stream()
                                .mapToLong(Long::longValue)
                                .sum();
                text.append(String.format(
                        Locale.ROOT,
                        "%7s%s%n",
                        here == 0 ? "" : Units.fixed(100.0 * (double) here / total, 2) + "%",
                        line));
            });
        }
        return text.toString();
    }

    /** The hottest first. Code that was compiled later may lie where earlier code has been freed. */
    private static List<Region> regions(NavigableMap<Long, Long> samples, List<Disassembly> methods) {
        List<Region> regions = new ArrayList<>();
        samples.forEach((at, count) -> methods.stream()
                .filter(method -> method.holds(at))
                .reduce((earlier, later) -> later)
                .ifPresent(method -> {
                    Region last = regions.isEmpty() ? null : regions.get(regions.size() - 1);
                    if (last != null && last.method.equals(method) && at - last.to <= GAP) {
                        regions.set(regions.size() - 1, new Region(method, last.from, at, last.samples + count));
                    } else {
                        regions.add(new Region(method, at, at, count));
                    }
                }));
        regions.sort(Comparator.comparingLong(region -> -region.samples));
        return regions;
    }
}
