package dev.mark9.internal.plan;

import dev.mark9.internal.discover.Catalog;
import dev.mark9.internal.discover.ClassPath;
import dev.mark9.internal.discover.Discovery;
import dev.mark9.internal.discover.Problem;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Definition;
import dev.mark9.internal.model.Heat;
import dev.mark9.internal.model.Parameter;
import dev.mark9.internal.model.Side;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Option;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans runs and comparisons of annotated classes. */
public final class Planner {
    /** The most JVMs alive at once. A baseline with more rivals than this allows is measured again for each batch. */
    private static final int MAX_HEAT = 8;

    private final Settings settings;
    private final Selection selection;

    /**
     * Jars or folders to scan, and what their classes need.
     *
     * @param libraries class path beyond the targets and the options'
     */
    public record Source(List<Path> targets, List<Path> libraries) {}

    private record Scanned(List<Path> classPath, Catalog catalog) {}

    public Planner(Settings settings) {
        this.settings = settings;
        this.selection = new Selection(settings);
    }

    /** Whether a source has any benchmark that passes the filters, well formed or not. */
    public boolean hasBenchmarks(Source source) {
        Catalog catalog = scan(source, List.of()).catalog();
        return Stream.concat(
                        catalog.definitions().stream().map(Definition::name),
                        catalog.problems().stream().map(Problem::benchmark))
                .anyMatch(selection.filter());
    }

    /** Each case alone, or beside its baseline, or beside itself on the other JVMs. */
    public Plan run(Source source) {
        Scanned scanned = nonEmpty(source, scan(source, List.of()));
        List<Definition> definitions =
                selection.choose(List.of(scanned.catalog())).get(0);
        List<Path> jvms = settings.has(Options.JVM)
                ? settings.all(Options.JVM).stream().map(Jvms::resolve).toList()
                : List.of(Jvms.current());
        List<String> labels = jvms.size() == 1 ? List.of("") : Jvms.labels(jvms);
        Map<String, Map<String, Integer>> versions = new HashMap<>();
        Map<Object, List<Case>> together = new LinkedHashMap<>();
        Map<String, Definition> baselines = definitions.stream()
                .filter(definition -> definition.traits().baseline())
                .collect(Collectors.toMap(Definition::className, definition -> definition, (first, second) -> first));
        for (int i = 0; i < jvms.size(); i++) {
            Side side = side(labels.get(i), scanned, jvms.get(i), List.of());
            versions.put(side.label(), scanned.catalog().classVersions());
            for (Case each : cases(definitions, side)) {
                together.computeIfAbsent(
                                heatKey(each, baselines.get(each.definition().className())), key -> new ArrayList<>())
                        .add(each);
            }
        }
        List<Heat> heats = together.values().stream()
                .flatMap(cases -> heats(cases).stream())
                .toList();
        return new Plan(heats, List.of(), List.of(), List.of(), versions).shard(settings.get(Options.SHARD));
    }

    /** A rival meets the baseline's case that has the same values, whatever further parameters the rival has. */
    private static Object heatKey(Case each, @Nullable Definition baseline) {
        Map<String, String> shared = new HashMap<>(each.params());
        if (baseline != null) {
            shared.keySet()
                    .retainAll(
                            baseline.parameters().stream().map(Parameter::name).toList());
        }
        boolean rival =
                baseline != null && shared.size() == baseline.parameters().size();
        return rival
                ? List.of(
                        each.definition().className(),
                        shared,
                        each.mode().name(),
                        each.mode().threads())
                : List.of(each.definition(), each.params());
    }

    private static List<Heat> heats(List<Case> cases) {
        List<Case> rivals = new ArrayList<>(cases);
        Case first = cases.stream()
                .filter(each -> each.definition().traits().baseline())
                .findFirst()
                .orElse(cases.get(0));
        Collection<List<Case>> matrices = cases.stream()
                .collect(Collectors.groupingBy(Planner::identity, LinkedHashMap::new, Collectors.toList()))
                .values();
        if (!first.definition().traits().baseline() && matrices.size() > 1) {
            return matrices.stream()
                    .flatMap(matrix -> heats(matrix).stream())
                    .toList(); // the baseline lacks these values
        }
        rivals.remove(first);
        List<Heat> heats = new ArrayList<>();
        for (int from = 0; from == 0 || from < rivals.size(); from += MAX_HEAT - 1) {
            List<Case> batch = rivals.subList(from, Math.min(rivals.size(), from + MAX_HEAT - 1));
            heats.add(new Heat(Stream.concat(Stream.of(first), batch.stream()).toList()));
        }
        return heats;
    }

    /** Each case of the old side beside the same case of the new. */
    public Plan compare(Source oldSource, Source newSource) {
        if (settings.all(Options.JVM).size() > 1) {
            throw new BadInput("compare takes one --jvm. To compare two JVMs, give --old-jvm and --new-jvm.");
        }
        Scanned older = nonEmpty(oldSource, scan(oldSource, settings.all(Options.OLD_CP)));
        Scanned newer = nonEmpty(newSource, scan(newSource, settings.all(Options.NEW_CP)));
        List<List<Definition>> chosen = selection.choose(List.of(older.catalog(), newer.catalog()));
        Map<Object, Case> removed = new LinkedHashMap<>();
        cases(chosen.get(0), side("old", older, jvm(Options.OLD_JVM), settings.all(Options.OLD_JVM_ARG)))
                .forEach(each -> removed.put(identity(each), each));
        List<Heat> heats = new ArrayList<>();
        List<Case> added = new ArrayList<>();
        for (Case each :
                cases(chosen.get(1), side("new", newer, jvm(Options.NEW_JVM), settings.all(Options.NEW_JVM_ARG)))) {
            Case partner = removed.remove(identity(each));
            if (partner == null) {
                added.add(each);
            } else {
                heats.add(new Heat(List.of(partner, each)));
            }
        }
        if (heats.isEmpty()) {
            throw new BadInput("The two sides have no case in common, so there is nothing to compare. The old has "
                    + example(removed.values()) + "; the new has " + example(added) + ".");
        }
        return new Plan(
                        heats,
                        List.of(),
                        added,
                        List.copyOf(removed.values()),
                        Map.of(
                                "old",
                                older.catalog().classVersions(),
                                "new",
                                newer.catalog().classVersions()))
                .shard(settings.get(Options.SHARD));
    }

    private static Object identity(Case each) {
        return List.of(each.definition().name(), each.params());
    }

    private static String example(Collection<Case> cases) {
        return cases.stream()
                .findFirst()
                .map(first -> cases.size() + ", such as " + first.definition().name()
                        + (first.params().isEmpty() ? "" : " " + first.params()))
                .orElse("none");
    }

    private Path jvm(Option<Path> own) {
        return settings.find(own)
                .or(() -> settings.find(Options.JVM))
                .map(Jvms::resolve)
                .orElseGet(Jvms::current);
    }

    private Side side(String label, Scanned scanned, Path java, List<String> ownArgs) {
        List<String> jvmArgs = Stream.concat(settings.all(Options.JVM_ARG).stream(), ownArgs.stream())
                .toList();
        return new Side(
                label, scanned.classPath(), java, jvmArgs, scanned.catalog().hints(), List.of());
    }

    private List<Case> cases(List<Definition> definitions, Side side) {
        return definitions.stream()
                .flatMap(definition -> selection.combinations(definition).stream()
                        .flatMap(params -> new Variants(settings).of(definition, params, side).stream()))
                .toList();
    }

    private Scanned scan(Source source, List<String> ownClassPath) {
        List<Path> classPath = Stream.of(
                        source.targets(),
                        ClassPath.parse(ownClassPath),
                        source.libraries(),
                        ClassPath.parse(settings.all(Options.CP)))
                .flatMap(List::stream)
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .toList();
        Map<String, List<String>> overrides = settings.all(Options.JMH_OVERRIDE).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        if (Stream.of(Options.JVM, Options.OLD_JVM, Options.NEW_JVM).anyMatch(settings::has)) {
            overrides.put("Fork.jvm", List.of());
        }
        return new Scanned(classPath, Discovery.scan(source.targets(), classPath, overrides));
    }

    private static Scanned nonEmpty(Source source, Scanned scanned) {
        if (scanned.catalog().definitions().isEmpty()
                && scanned.catalog().problems().isEmpty()) {
            String targets = source.targets().stream().map(Path::toString).collect(Collectors.joining(", "));
            throw new BadInput("No benchmarks found in " + targets
                    + ". Mark methods with Mark9's or JMH's @Benchmark, and give a jar"
                    + " or the folder that holds their compiled packages, such as target/classes.");
        }
        return scanned;
    }
}
