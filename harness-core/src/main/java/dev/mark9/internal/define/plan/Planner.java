package dev.mark9.internal.define.plan;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Dirty;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.SideOptions;
import dev.mark9.internal.define.discovery.Catalog;
import dev.mark9.internal.define.discovery.Problem;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Definition;
import dev.mark9.internal.define.model.IterationSettings;
import dev.mark9.internal.define.model.Parameter;
import dev.mark9.internal.define.model.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans runs and comparisons of annotated classes. */
public final class Planner {
    /** The most JVMs alive at once. A baseline with more rivals than this allows is measured again for each batch. */
    private static final int MAX_GROUP_SIZE = 8;

    private final Settings settings;
    private final Selection selection;

    /**
     * Jars or folders to scan, and what their classes need.
     *
     * @param libraries class path beyond the targets and the options'
     * @param directory where its forks work; empty if that is as the options say
     * @param jvmArgs those that its build asks for
     * @param built the same folder in the copy where it was built
     */
    public record Source(
            List<Path> targets,
            List<Path> libraries,
            Optional<Path> directory,
            List<String> jvmArgs,
            Optional<Path> built) {
        public Source(List<Path> targets, List<Path> libraries) {
            this(targets, libraries, Optional.empty(), List.of(), Optional.empty());
        }
    }

    public Planner(Settings settings) {
        this.settings = settings;
        this.selection = new Selection(settings);
    }

    /** Whether a source has any benchmark that passes the filters, well formed or not. */
    public boolean hasBenchmarks(Source source) {
        Catalog catalog = new SideBuilder(settings, source, Jvms.current(), List.of(), List.of()).scan();
        return Stream.concat(
                        catalog.definitions().stream().map(Definition::name),
                        catalog.problems().stream().map(Problem::benchmark))
                .anyMatch(selection.filter());
    }

    /** Each case alone, or beside its baseline, or beside itself on the other JVMs and with the other sets of flags. */
    public Plan run(Source source) {
        List<Path> jvms = settings.has(Options.JVM)
                ? settings.all(Options.JVM).stream().map(Jvms::resolve).toList()
                : List.of(Jvms.current());
        List<String> sets = settings.has(Options.JVM_FLAGS) ? settings.all(Options.JVM_FLAGS) : List.of("");
        if (sets.stream().map(Parsers::words).distinct().count() < sets.size()) {
            throw new BadInput("The same --jvm-flags are given twice.");
        }
        List<String> names = jvms.size() == 1 ? List.of("") : Jvms.labels(jvms);
        return run(
                jvms.stream()
                        .flatMap(java -> sets.stream()
                                .map(flags -> new SideBuilder(settings, source, java, List.of(), Parsers.words(flags))))
                        .toList(),
                names.stream()
                        .flatMap(name -> sets.stream()
                                .map(flags -> (name + " "
                                                + (sets.size() == 1
                                                        ? ""
                                                        : flags.isBlank()
                                                                ? "defaults"
                                                                : Options.JVM_FLAGS.masked(flags)))
                                        .strip()))
                        .toList());
    }

    /** Likewise for several modules, each with a class path of its own. */
    public Plan run(List<Source> modules) {
        List<Source> chosen = modules.stream().filter(this::hasBenchmarks).toList();
        // If the filters choose nothing anywhere, the first module says so.
        List<Plan> plans = (chosen.isEmpty() ? modules : chosen)
                .stream().map(new Planner(settings.without(Options.SHARD))::run).toList();
        Map<String, Map<String, Integer>> versions = new HashMap<>();
        plans.forEach(plan -> plan.classVersions()
                .forEach((side, own) ->
                        versions.computeIfAbsent(side, key -> new HashMap<>()).putAll(own)));
        return new Plan(
                        plans.stream().flatMap(plan -> plan.groups().stream()).toList(),
                        List.of(),
                        List.of(),
                        List.of(),
                        versions,
                        Differences.NONE,
                        Coverage.of(plans.stream()
                                .flatMap(plan -> plan.notices().stream())
                                .distinct()
                                .toList()),
                        List.of())
                .shard(settings.get(Options.SHARD));
    }

    /** The one side of a comparison that is measured, when the other is a stored result. */
    public Plan run(Source source, SideOptions own) {
        return run(List.of(SideBuilder.of(settings, source, own)), List.of(""));
    }

    private Plan run(List<SideBuilder> builders, List<String> labels) {
        List<Catalog> catalogs = builders.stream().map(SideBuilder::scanSome).toList();
        List<List<Definition>> chosen = selection.choose(catalogs);
        Map<String, Map<String, Integer>> versions = new HashMap<>();
        Map<GroupKey, List<Case>> together = new LinkedHashMap<>();
        Map<String, Definition> baselines = chosen.get(0).stream()
                .filter(definition -> definition.traits().baseline())
                .collect(Collectors.toMap(Definition::className, definition -> definition, (first, second) -> first));
        for (int i = 0; i < builders.size(); i++) {
            Side side = builders.get(i).side(labels.get(i), catalogs.get(i));
            versions.put(side.label(), catalogs.get(i).classVersions());
            for (Case each : cases(chosen.get(i), catalogs.get(i), side)) {
                together.computeIfAbsent(
                                groupKey(each, baselines.get(each.definition().className())), key -> new ArrayList<>())
                        .add(each);
            }
        }
        List<ComparisonGroup> groups = together.values().stream()
                .flatMap(cases -> groups(cases).stream())
                .toList();
        return new Plan(
                        groups,
                        List.of(),
                        List.of(),
                        List.of(),
                        versions,
                        Differences.NONE,
                        Coverage.of(Stream.concat(
                                        notices(builders).stream(),
                                        unusedMains(catalogs.get(0), chosen.get(0)).stream())
                                .toList()),
                        List.of())
                .shard(settings.get(Options.SHARD));
    }

    List<String> notices(List<SideBuilder> builders) {
        return Stream.concat(
                        selection.notices().stream(),
                        builders.stream()
                                .flatMap(builder ->
                                        Stream.concat(builder.notices().stream(), builder.hiddenLibraries().stream())))
                .distinct()
                .toList();
    }

    /** What the cases of one comparison group have in common: a class and the baseline's values, or else a benchmark and all its values. */
    private record GroupKey(String name, Map<String, String> params, Mode mode, int threads, double rate) {}

    /** A rival meets the baseline's case that has the same values, whatever further parameters the rival has. */
    private static GroupKey groupKey(Case each, @Nullable Definition baseline) {
        Map<String, String> shared = new HashMap<>(each.params());
        if (baseline != null) {
            shared.keySet()
                    .retainAll(
                            baseline.parameters().stream().map(Parameter::name).toList());
        }
        boolean rival =
                baseline != null && shared.size() == baseline.parameters().size();
        return new GroupKey(
                rival ? each.definition().className() : each.definition().name(),
                rival ? shared : each.params(),
                each.mode().name(),
                each.mode().threads(),
                each.mode().rate());
    }

    private static List<ComparisonGroup> groups(List<Case> cases) {
        List<Case> rivals = new ArrayList<>(cases);
        Case first = cases.stream()
                .filter(each -> each.definition().traits().baseline())
                .findFirst()
                .orElse(cases.get(0));
        Collection<List<Case>> matrices = cases.stream()
                .collect(Collectors.groupingBy(Case::key, LinkedHashMap::new, Collectors.toList()))
                .values();
        if (!first.definition().traits().baseline() && matrices.size() > 1) {
            return matrices.stream()
                    .flatMap(matrix -> groups(matrix).stream())
                    .toList(); // the baseline lacks these values
        }
        rivals.remove(first);
        List<ComparisonGroup> groups = new ArrayList<>();
        for (int from = 0; from == 0 || from < rivals.size(); from += MAX_GROUP_SIZE - 1) {
            List<Case> batch = rivals.subList(from, Math.min(rivals.size(), from + MAX_GROUP_SIZE - 1));
            groups.add(new ComparisonGroup(
                    Stream.concat(Stream.of(first), batch.stream()).toList()));
        }
        return groups;
    }

    /** Each case of the old side beside the same case of the new. */
    public Plan compare(Source oldSource, Source newSource) {
        Plan plan = compare(List.of(new SourcePair(oldSource, newSource)));
        if (plan.suite().findAny().isEmpty()) {
            throw new BadInput("The two sides have no case in common, so there is nothing to compare. The old has "
                    + example(plan.removed()) + "; the new has " + example(plan.added()) + ".");
        }
        return plan;
    }

    /** Likewise for several modules, each with class paths of its own. They may have no case in common. */
    public Plan compare(List<SourcePair> modules) {
        return new ComparisonPlanner(settings, selection, this).plan(modules).shard(settings.get(Options.SHARD));
    }

    private static String example(Collection<Case> cases) {
        return cases.stream()
                .findFirst()
                .map(first -> cases.size() + ", such as " + first.definition().name()
                        + (first.params().isEmpty() ? "" : " " + first.params()))
                .orElse("none");
    }

    /** The cases of the chosen benchmarks of a catalog. */
    List<Case> cases(List<Definition> chosen, Catalog catalog, Side side) {
        List<Pattern> patterns = settings.all(Options.WARMUP_WITH);
        patterns.stream()
                .filter(pattern -> catalog.definitions().stream()
                        .noneMatch(each -> pattern.matcher(each.name()).find()))
                .findFirst()
                .ifPresent(pattern -> {
                    throw new BadInput("No benchmark matches --warmup-with '" + pattern + "'.");
                });
        if (settings.has(Options.DIRTY)) {
            return cleanAndDirty(chosen, catalog, side);
        }
        List<Definition> warmups = catalog.definitions().stream()
                .filter(each -> (settings.get(Options.WARMUP_BULK) && chosen.contains(each))
                        || patterns.stream()
                                .anyMatch(
                                        pattern -> pattern.matcher(each.name()).find()))
                .toList();
        return cases(chosen, side.warmedUpWith(cases(warmups, side)));
    }

    /** Each case twice. In a comparison the two are cases of their own, and in a run the dirty one is the clean one's rival. */
    private List<Case> cleanAndDirty(List<Definition> chosen, Catalog catalog, Side side) {
        Stream.of(Options.WARMUP_WITH, Options.WARMUP_BULK, Options.MAIN)
                .filter(settings::has)
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInput("--dirty cannot be used with " + option.flag() + ". Leave one of them out.");
                });
        boolean sides = side.label().matches("old|new");
        List<Case> others = settings.get(Options.DIRTY) == Dirty.TESTS
                ? List.of()
                : cases(
                        catalog.definitions().stream()
                                .filter(each -> each.traits()
                                                .modeSettings()
                                                .unsupported()
                                                .isEmpty()
                                        && catalog.problems().stream()
                                                .noneMatch(problem ->
                                                        problem.benchmark().equals(each.name())))
                                .toList(),
                        side);
        if (settings.get(Options.DIRTY) == Dirty.BENCHMARKS && others.size() < 2) {
            throw new BadInput(
                    "--dirty benchmarks needs other cases to run first, and there are none. In a checkout, --dirty tests runs the unit tests.");
        }
        Map<String, Side> jvms = new LinkedHashMap<>();
        jvms.put(ModeData.CLEAN, sides ? side : side.labelled(ModeData.CLEAN));
        jvms.put(ModeData.DIRTY, (sides ? side : side.labelled(ModeData.DIRTY)).warmedUpWith(others));
        return cases(chosen, side).stream()
                .flatMap(each -> jvms.entrySet().stream().map(jvm -> {
                    Map<String, String> params = new LinkedHashMap<>(each.params());
                    params.compute(ModeData.JVM_PARAM, (name, none) -> sides ? jvm.getKey() : null);
                    return new Case(
                            each.definition(), params, onOwnJvm(each.definition(), jvm.getValue()), each.mode());
                }))
                .toList();
    }

    private List<Case> cases(List<Definition> definitions, Side side) {
        return definitions.stream()
                .flatMap(definition -> selection.combinations(definition).stream()
                        .flatMap(params ->
                                new Variants(settings).of(definition, params, onOwnJvm(definition, side)).stream()))
                .toList();
    }

    private static Side onOwnJvm(Definition definition, Side side) {
        return definition
                .traits()
                .jmh()
                .map(IterationSettings::jvm)
                .filter(jvm -> !jvm.isEmpty())
                .map(jvm -> side.with(Jvms.resolve(Path.of(jvm)), List.of(), List.of()))
                .orElse(side);
    }

    /** The names of the parameters of a source's benchmarks. */
    public List<String> parameterNames(Source source) {
        return new SideBuilder(settings, source, Jvms.current(), List.of(), List.of())
                .scan().definitions().stream()
                        .flatMap(each -> each.parameters().stream())
                        .map(Parameter::name)
                        .distinct()
                        .toList();
    }

    /** A class whose main starts JMH has options in it that nothing else shows. */
    private List<String> unusedMains(Catalog catalog, List<Definition> chosen) {
        BiPredicate<String, List<Definition>> holds =
                (main, some) -> some.stream().anyMatch(each -> each.name().startsWith(main.replace('$', '.') + "."));
        List<String> mains = catalog.mains().stream()
                .filter(main ->
                        !settings.isJmh() && (holds.test(main, chosen) || !holds.test(main, catalog.definitions())))
                .toList();
        return mains.isEmpty()
                ? List.of()
                : List.of("The options that " + Differences.some(mains) + (mains.size() == 1 ? " gives" : " give")
                        + " JMH's Runner in a main method are not used. mark9 exec runs such a main.");
    }
}
