package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.SideOptions;
import dev.mark9.internal.define.discovery.Catalog;
import dev.mark9.internal.define.discovery.Problem;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Definition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Matches the cases of an old side with those of a new one. */
record ComparisonPlanner(Settings settings, Selection selection, Planner planner) {
    Plan plan(List<SourcePair> modules) {
        List<SideBuilder> builders = new ArrayList<>();
        List<Catalog> catalogs = new ArrayList<>();
        List<Differences.Sides> sides = new ArrayList<>();
        for (SourcePair module : modules) {
            SideBuilder older = SideBuilder.of(settings, module.older(), SideOptions.OLD);
            SideBuilder newer = SideBuilder.of(settings, module.newer(), SideOptions.NEW);
            older.matchVersionsOf(newer);
            newer.matchVersionsOf(older);
            Differences.Sides both = new Differences.Sides(older.contents(), newer.contents(), older.hasJvmOf(newer));
            Catalog oldCatalog = older.scanSome();
            Catalog newCatalog = newer.scanSome();
            Collections.addAll(builders, older, newer);
            Collections.addAll(
                    catalogs, withoutUnlinked(oldCatalog, newCatalog, Differences.of(List.of(both))), newCatalog);
            sides.add(both);
        }
        List<List<Definition>> chosen = selection.choose(catalogs);
        Map<String, Map<String, Integer>> versions = new HashMap<>();
        Map<CaseId, Case> removed = new LinkedHashMap<>();
        Map<CaseId, Case> current = new LinkedHashMap<>();
        for (int i = 0; i < builders.size(); i++) {
            String label = i % 2 == 0 ? "old" : "new";
            versions.computeIfAbsent(label, key -> new HashMap<>())
                    .putAll(catalogs.get(i).classVersions());
            for (Case each : planner.cases(
                    chosen.get(i), catalogs.get(i), builders.get(i).side(label, catalogs.get(i)))) {
                (i % 2 == 0 ? removed : current).merge(each.key(), each, ComparisonPlanner::inOneModule);
            }
        }
        List<ComparisonGroup> groups = new ArrayList<>();
        List<Case> added = new ArrayList<>();
        for (Case each : current.values()) {
            Case partner = removed.remove(each.key());
            if (partner == null) {
                added.add(each);
            } else {
                groups.add(new ComparisonGroup(List.of(partner, each)));
            }
        }
        return new Plan(
                groups,
                List.of(),
                added,
                List.copyOf(removed.values()),
                versions,
                Differences.of(sides),
                Coverage.of(planner.notices(builders)),
                List.of());
    }

    private static Case inOneModule(Case first, Case again) {
        if (first.side().equals(again.side())) {
            return first;
        }
        throw new BadInput("Two modules have the benchmark "
                + first.definition().name() + ": " + first.side().directory().orElse(Path.of("")) + " and "
                + again.side().directory().orElse(Path.of(""))
                + ". Run Mark9 in the folder of one of them, or --exclude it.");
    }

    /** One and the same benchmark is malformed only on the old side if it needs a class or a constant that is new. It is then added. */
    private static Catalog withoutUnlinked(Catalog older, Catalog newer, Differences differences) {
        List<String> unchanged = newer.definitions().stream()
                .filter(differences::runsSameBenchmark)
                .map(Definition::name)
                .toList();
        Set<String> unlinked = older.problems().stream()
                .map(Problem::benchmark)
                .filter(name -> unchanged.stream()
                        .anyMatch(each -> each.equals(name) || (name.endsWith(".") && each.startsWith(name))))
                .collect(Collectors.toSet());
        return new Catalog(
                older.definitions().stream()
                        .filter(each -> !unlinked.contains(each.name()) && !unlinked.contains(each.className() + "."))
                        .toList(),
                older.problems().stream()
                        .filter(problem -> !unlinked.contains(problem.benchmark()))
                        .toList(),
                older.hints(),
                older.classVersions(),
                older.notices(),
                older.mains());
    }
}
