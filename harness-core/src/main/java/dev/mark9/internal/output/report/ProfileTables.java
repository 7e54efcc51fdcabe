package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Profiles as tables. Those of a comparison's two sides are set against each other. */
final class ProfileTables {
    private static final int ROWS = 8;
    private static final int MAX_LINES = 120;

    private ProfileTables() {}

    /** Whether a profile's samples stand for time, and not for bytes or other events. */
    private static boolean isOfTime(Profile profile) {
        return !profile.stacks().isEmpty()
                && profile.rankings().stream()
                        .limit(1)
                        .anyMatch(
                                first -> first.title().matches("Hot methods.*|.* samples of (cpu|wall|itimer|ctimer)"));
    }

    /** The profile of time that both sides of a case have, if they do. */
    private static Optional<List<Profile>> ofBoth(List<CaseData> sides) {
        return Optional.of(sides.stream()
                        .flatMap(side -> side.profiles().stream()
                                .filter(ProfileTables::isOfTime)
                                .limit(1))
                        .toList())
                .filter(both -> both.size() == 2);
    }

    /** Adds the profiles of one case, which has a result for each side that it ran on. */
    static void addTo(Page page, List<CaseData> sides, boolean compared) {
        List<Profile> both = compared ? ofBoth(sides).orElse(List.of()) : List.of();
        if (!both.isEmpty()) {
            page.add(new Page.Verbatim(
                    Labels.of(sides.get(0).benchmark(), sides.get(0).params(), "") + ", "
                            + both.get(0).kind() + ":",
                    "old: " + both.get(0).file() + "\nnew: " + both.get(1).file()));
            page.add(difference(ownTimes(both.get(0), sides.get(0)), ownTimes(both.get(1), sides.get(1))));
        }
        sides.forEach(side -> side.profiles().stream()
                .filter(profile -> !both.contains(profile))
                .forEach(profile -> addProfile(page, side, profile)));
    }

    /** Each method's own part of one operation. */
    private static Map<String, Double> ownTimes(Profile profile, CaseData side) {
        double nanosPerSample = side.withGc()
                / (double) profile.stacks().values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
        Map<String, Double> times = new TreeMap<>();
        profile.stacks()
                .forEach((stack, samples) -> times.merge(
                        stack.substring(stack.lastIndexOf(';') + 1), (double) samples * nanosPerSample, Double::sum));
        return times;
    }

    private static Page.Table difference(Map<String, Double> before, Map<String, Double> after) {
        ToDoubleFunction<String> change = method -> after.getOrDefault(method, 0.0) - before.getOrDefault(method, 0.0);
        Function<Double, String> time = nanos -> nanos == 0 ? "0" : Units.time(Math.abs(nanos), 2);
        return new Page.Table(
                List.of("own time in one operation", "old", "new", "change"),
                1,
                false,
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .distinct()
                        .sorted(Comparator.comparingDouble(method -> -Math.abs(change.applyAsDouble(method))))
                        .limit(ROWS)
                        .map(method -> new Page.Row(
                                List.of(
                                        method,
                                        time.apply(before.getOrDefault(method, 0.0)),
                                        time.apply(after.getOrDefault(method, 0.0)),
                                        (change.applyAsDouble(method) < 0 ? "-" : "+")
                                                + time.apply(change.applyAsDouble(method))),
                                Page.Tone.PLAIN))
                        .toList());
    }

    private static void addProfile(Page page, CaseData result, Profile profile) {
        List<String> lines = profile.text().lines().toList();
        String shown = lines.stream().limit(MAX_LINES).collect(Collectors.joining("\n"))
                + (lines.size() > MAX_LINES ? "\n... " + (lines.size() - MAX_LINES) + " more lines in the file" : "");
        page.add(new Page.Verbatim(
                result.label() + ", " + profile.kind() + (profile.file().isEmpty() ? "" : ": " + profile.file()),
                shown));
        addRankings(page, profile);
    }

    static void addRankings(Page page, Profile profile) {
        if (!profile.results().isEmpty()) {
            page.add(new Page.Table(
                    List.of(profile.kind(), "value", "unit"),
                    1,
                    true,
                    profile.results().stream()
                            .map(result -> new Page.Row(
                                    List.of(
                                            result.name(),
                                            result.value() > 0 && result.value() < 1e-3
                                                    ? String.format(Locale.ROOT, "%.2e", result.value())
                                                    : Units.large(result.value(), 3),
                                            result.unit()),
                                    Page.Tone.PLAIN))
                            .toList()));
        }
        for (Profile.Ranking ranking : profile.rankings()) {
            page.add(new Page.Table(
                    List.of(ranking.title(), "share"),
                    1,
                    false,
                    ranking.shares().entrySet().stream()
                            .map(entry -> new Page.Row(
                                    List.of(entry.getKey(), Units.percent(entry.getValue())), Page.Tone.PLAIN))
                            .toList()));
        }
    }
}
