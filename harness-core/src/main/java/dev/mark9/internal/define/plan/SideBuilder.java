package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.SideOptions;
import dev.mark9.internal.define.discovery.Catalog;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.discovery.Discovery;
import dev.mark9.internal.define.jmh.JmhCases;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one side together: its JVM, its class path and the benchmarks on it. */
final class SideBuilder {
    private final Settings settings;
    private final Planner.Source source;
    private final Path java;
    private final Runtime.Version release;
    private final List<String> jvmArgs;
    private final List<Path> classPath;
    private final List<String> notices = new ArrayList<>();
    private @Nullable ClassPathContents contents;

    /** The side's own class path comes first, since a shaded jar of benchmarks holds a copy of the library too. */
    SideBuilder(Settings settings, Planner.Source source, Path java, List<String> ownClassPath, List<String> ownArgs) {
        this.settings = settings;
        this.source = source;
        this.java = java;
        this.release = Jvms.release(java);
        this.jvmArgs = Stream.of(
                        source.jvmArgs(),
                        settings.all(Options.JVM_ARG),
                        ownArgs,
                        settings.get(Options.VIRTUAL_THREADS) ? List.of(JmhExecutors.VIRTUAL_FLAG) : List.<String>of())
                .flatMap(List::stream)
                .toList();
        this.classPath = Stream.of(
                        ClassPath.parse(ownClassPath),
                        source.targets(),
                        source.libraries(),
                        ClassPath.parse(settings.all(Options.CP)))
                .flatMap(List::stream)
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static SideBuilder of(Settings settings, Planner.Source source, SideOptions own) {
        if (settings.all(Options.JVM).size() > 1) {
            throw new BadInput("compare takes one --jvm. To compare two JVMs, give --old-jvm and --new-jvm.");
        }
        Path java = settings.find(own.jvm())
                .or(() -> settings.find(Options.JVM))
                .map(Jvms::resolve)
                .orElseGet(Jvms::current);
        return new SideBuilder(settings, source, java, settings.all(own.classPath()), settings.all(own.jvmArgs()));
    }

    Catalog scan() {
        if (settings.has(Options.MAIN)) {
            return MainCase.catalog(settings, classPath, release);
        } else if (settings.has(Options.MAIN_ARG)) {
            throw new BadInput("--main-arg needs --main.");
        }
        return Discovery.scan(source.targets(), classPath, release, classes -> JmhCases.frontEnd(classes, settings));
    }

    /**
     * The benchmarks.
     *
     * @throws BadInput if there are none
     */
    Catalog scanSome() {
        Catalog catalog = scan();
        if (catalog.definitions().isEmpty() && catalog.problems().isEmpty()) {
            String targets = source.targets().stream().map(Path::toString).collect(Collectors.joining(", "));
            throw new BadInput("No benchmarks found in " + targets + ". "
                    + (catalog.notices().isEmpty()
                            ? "Mark methods with Mark9's or JMH's @Benchmark, and give a jar or the folder that holds their compiled packages, such as target/classes."
                            : String.join(" ", catalog.notices())));
        }
        notices.addAll(catalog.notices());
        Predicate<String> chosen = new Selection(settings)
                .filter()
                .or(name -> settings.all(Options.WARMUP_WITH).stream()
                        .anyMatch(pattern -> pattern.matcher(name).find()))
                .and(name -> catalog.problems().stream()
                        .noneMatch(problem -> problem.benchmark().equals(name)));
        ComputedParameters computed = new ComputedParameters(settings, side("", catalog));
        return new Catalog(
                catalog.definitions().stream()
                        .map(each -> chosen.test(each.name()) ? computed.addTo(each) : each)
                        .toList(),
                catalog.problems(),
                catalog.hints(),
                catalog.classVersions(),
                catalog.notices(),
                catalog.mains());
    }

    Side side(String label, Catalog catalog) {
        return new Side(
                label,
                List.copyOf(classPath),
                java,
                jvmArgs,
                catalog.hints(),
                List.of(),
                source.directory(),
                source.built(),
                List.of(),
                Side.OfTests.NONE);
    }

    ClassPathContents contents() {
        if (contents == null) {
            contents = ClassPathContents.of(classPath, release, settings.workPaths());
        }
        return contents;
    }

    boolean hasJvmOf(SideBuilder other) {
        return Jvms.isSame(java, other.java) && jvmArgs.equals(other.jvmArgs);
    }

    /** A JVM takes a class's later versions from a jar but not from a folder, so beside such a jar a folder's are put on the class path. */
    void matchVersionsOf(SideBuilder other) {
        List<Path> folders = other.contents().files().entrySet().stream()
                .filter(file -> file.getValue().versioned())
                .flatMap(file -> Stream.ofNullable(contents().files().get(file.getKey())))
                .map(ClassPathContents.Entry::origin)
                .distinct()
                .filter(folder ->
                        classPath.contains(folder) && !versionsIn(folder).isEmpty())
                .toList();
        for (Path folder : folders) {
            classPath.addAll(classPath.indexOf(folder), versionsIn(folder));
            contents = null;
            notices.add("The other side has a multi-release jar, so the classes in "
                    + folder.resolve(ClassPathContents.VERSIONS) + " are used too.");
        }
    }

    /** Those for this JVM, the latest first. */
    private List<Path> versionsIn(Path folder) {
        return IntStream.iterate(release.feature(), version -> version > 8, version -> version - 1)
                .mapToObj(version -> folder.resolve(ClassPathContents.VERSIONS + version))
                .filter(versioned -> Files.isDirectory(versioned) && !classPath.contains(versioned))
                .toList();
    }

    /** What the user should know of the class path. */
    List<String> notices() {
        List<String> all = new ArrayList<>(notices);
        classPath.stream()
                .filter(folder ->
                        Files.isDirectory(folder) && !versionsIn(folder).isEmpty())
                .forEach(folder -> all.add("The classes in " + folder.resolve(ClassPathContents.VERSIONS)
                        + " are not used: a JVM takes those only from a multi-release jar."));
        return all;
    }

    /** Says which classes that were given with {@code --cp} lose to different ones in a target. It reads the whole class path. */
    List<String> hiddenLibraries() {
        List<Path> targets = source.targets().stream()
                .map(path -> path.toAbsolutePath().normalize())
                .toList();
        List<String> all = new ArrayList<>();
        for (Path library : ClassPath.parse(settings.all(Options.CP))) {
            List<String> hidden = contents().hiddenIn(library).stream()
                    .filter(file -> Stream.ofNullable(contents().files().get(file))
                            .anyMatch(entry -> targets.contains(entry.origin())))
                    .map(ClassPathContents::describe)
                    .toList();
            if (!hidden.isEmpty()) {
                all.add("A target comes before --cp, so it hides these classes of " + library + " with its own: "
                        + Differences.some(hidden) + ".");
            }
        }
        return all;
    }
}
