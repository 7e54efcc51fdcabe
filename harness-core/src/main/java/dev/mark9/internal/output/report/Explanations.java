package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.history.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a run says beyond its figures: the laws that its sweeps follow, and its profiles. */
final class Explanations {
    private static final int MAX_LINES = 120;

    private Explanations() {}

    static void addScaling(Page page, RunData run) {
        List<Page.Row> rows = new ArrayList<>();
        for (Sweep sweep : Sweep.all(run)) {
            sweep.fit()
                    .ifPresent(fit -> rows.add(new Page.Row(
                            List.of(
                                    sweep.label(),
                                    sweep.parameter(),
                                    fit.exponentText(),
                                    Units.percent(fit.error(fit.ranking().get(0))),
                                    fit.verdict()),
                            Page.Tone.PLAIN)));
        }
        if (!rows.isEmpty()) {
            page.add(new Page.Table(List.of("scaling", "n", "exponent", "held-out error", "grows as"), 2, true, rows));
        }
    }

    static void addProfile(Page page, CaseData result, Profile profile) {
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
