package dev.mark9.internal.checkout.project;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.BuildWith;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's work tree as it is now: where it is, what builds it, and which of its files have benchmarks. */
final class Checkout {
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");
    private static final Pattern USES_HARNESS =
            Pattern.compile("org\\.openjdk\\.jmh\\.annotations|kotlinx\\.benchmark|dev\\.mark9\\.(\\*|Benchmark\\b)");

    private static final Pattern USES_TESTS =
            Pattern.compile("org\\.junit|junit\\.framework|org\\.testng|kotlin\\.test|io\\.kotest|spock\\.lang");

    private static final Pattern BUILD_FILE =
            Pattern.compile("(.*/)?pom\\.xml|.*\\.gradle(\\.kts)?|(.*/)?(buildSrc|build-logic|\\.mvn)/.*");

    /** How Maven, Gradle and the shell read a variable. */
    private static final Pattern VARIABLE = Pattern.compile(
            "(?:\\benv\\.|(?:env|environmentVariable)(?:\\(\\))?[(\\[]\\s*[\"']|\\$\\{?(?!env\\.))(\\w+)");

    /** What editors keep beside a file that is open. */
    private static final Pattern OF_EDITOR = Pattern.compile("\\..*\\.sw.|.*~|\\.?#.*");

    /** Whether unit tests take the place of benchmarks. */
    final boolean ofTests;

    /** The class whose main method does; empty if none does. */
    final Optional<String> main;

    final Git git;
    final Path folder;
    final BuildTool tool;
    /** The files that have benchmarks, or tests, relative to the folder. */
    final List<String> sources;

    private final Path start;
    private final Set<Path> untracked;
    private final Set<Path> reports;

    /** Finds the outermost project around a folder. If there are benchmarks below that folder, only they are used. */
    Checkout(Path from, String callingTool, Settings settings, Path objects) throws IOException {
        ofTests = settings.get(Options.TESTS);
        main = settings.find(Options.MAIN);
        start = from.toRealPath();
        git = Git.around(start).withObjectsIn(objects);
        reports = Set.copyOf(settings.workPaths());
        untracked = git.untracked().stream().map(git.root()::resolve).collect(Collectors.toSet());
        List<Path> candidates = new ArrayList<>(
                Stream.iterate(start, each -> each != null && each.startsWith(git.root()), Path::getParent)
                        .toList());
        Collections.reverse(candidates);
        List<BuildTool> tools = tools(callingTool, settings);
        folder = settings.has(Options.BUILD_COMMAND)
                ? start
                : candidates.stream()
                        .filter(each -> tools.stream().anyMatch(any -> any.isModule(each)))
                        .findFirst()
                        .orElseThrow(
                                () -> new BadInput(
                                        "There is no pom.xml or Gradle build in " + start
                                                + " or above it. Run Mark9 in the project's folder, or give --build-command and --build-output."));
        boolean gradleFirst = prefersGradle(settings);
        tool = tools.stream()
                .filter(each -> each.isModule(folder))
                .reduce((first, second) -> gradleFirst ? second : first)
                .orElse(tools.get(0));
        sources = findSources();
    }

    private static List<BuildTool> tools(String callingTool, Settings settings) {
        Optional<String> command = settings.find(Options.BUILD_COMMAND);
        if (command.isPresent() != settings.has(Options.BUILD_OUTPUT)) {
            throw new BadInput(
                    "--build-command and --build-output go together: one builds, and the other names the jars or folders that it leaves.");
        } else if (command.isPresent() && settings.has(Options.BUILD_TOOL)) {
            throw new BadInput(
                    "--build-tool chooses Maven or Gradle, and --build-command takes the place of both. Leave one of them out.");
        } else if (command.isPresent() && settings.has(Options.BUILD_ARG)) {
            throw new BadInput("--build-arg is for Maven or Gradle. Put the argument in the --build-command.");
        }
        List<String> arguments = settings.all(Options.BUILD_ARG);
        BuildTool maven = new Maven(settings.caller() == Caller.MAVEN ? callingTool : "mvn", arguments);
        BuildTool gradle = new Gradle(settings.caller() == Caller.GRADLE ? callingTool : "gradle", arguments);
        return command.isPresent()
                ? List.of(new CustomBuild(command.get(), settings.all(Options.BUILD_OUTPUT)))
                : settings.find(Options.BUILD_TOOL)
                        .map(chosen -> List.of(chosen == BuildWith.MAVEN ? maven : gradle))
                        .orElse(List.of(maven, gradle));
    }

    /** Where a project has both builds, the one that knows of the benchmarks is the one that is kept up. */
    private boolean prefersGradle(Settings settings) throws IOException {
        if (settings.caller() != Caller.CLI) {
            return settings.caller() == Caller.GRADLE;
        }
        boolean gradle = namesHarness(".*\\.(gradle|gradle\\.kts|versions\\.toml)");
        return (!ofTests && gradle != namesHarness("(.*/)?pom\\.xml"))
                ? gradle
                : Files.exists(folder.resolve("gradlew")) && Files.notExists(folder.resolve("mvnw"));
    }

    private boolean namesHarness(String buildFiles) throws IOException {
        for (String name : git.files()) {
            Path file = git.root().resolve(name);
            if (name.matches(buildFiles)
                    && Files.isRegularFile(file)
                    && Pattern.compile("jmh|mark9|kotlinx.benchmark")
                            .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .find()) {
                return true;
            }
        }
        return false;
    }

    /** The environment's variables that the build's files or its command name, as {@code NAME=value}. A build keeps what it has read of them. */
    List<String> variablesOfBuild(Map<String, String> environment) throws IOException {
        Set<String> named = new TreeSet<>();
        Consumer<String> search = text -> VARIABLE.matcher(text).results().forEach(found -> named.add(found.group(1)));
        search.accept(tool.toString());
        for (String name : git.files()) {
            Path file = git.root().resolve(name);
            if (BUILD_FILE.matcher(name).matches() && Files.isRegularFile(file)) {
                search.accept(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return named.stream()
                .filter(environment::containsKey)
                .map(name -> name + "=" + environment.get(name))
                .toList();
    }

    /** The folder of the module that a file of the project belongs to. */
    String moduleOf(Path file) {
        return tool.moduleOf(folder, folder.relativize(file).toString());
    }

    /** The modules with the benchmarks, and those that make the agents which the benchmarks name. */
    List<String> benchmarkModules() throws IOException {
        Set<String> modules = new TreeSet<>();
        for (String source : sources) {
            String module = tool.moduleOf(folder, source);
            modules.add(module);
            Side.LOADS_FILE
                    .matcher(Files.readString(folder.resolve(source), StandardCharsets.ISO_8859_1))
                    .results()
                    .filter(agent -> agent.group(2).matches("[\\w./-]+"))
                    .map(agent -> folder.resolve(module).resolve(agent.group(2)).normalize())
                    .filter(file -> file.startsWith(folder) && !file.equals(folder))
                    .forEach(file -> modules.add(moduleOf(file)));
        }
        return List.copyOf(modules);
    }

    /** The folders that modules had at a commit, by those that they have now, as far as git can tell that they moved. */
    Map<String, String> movedSince(String commit) {
        Map<String, String> moved = new HashMap<>();
        git.renamedSince(commit, "-M").forEach((now, then) -> {
            Path file = git.root().resolve(now);
            Path earlier = git.root().resolve(then);
            if (file.startsWith(folder) && earlier.startsWith(folder)) {
                Path within = folder.resolve(moduleOf(file)).relativize(file);
                String whole = slashed(folder.relativize(earlier));
                if (earlier.endsWith(within)
                        && !moved.containsKey(moduleOf(file))
                        && !git.has(commit, folder.resolve(moduleOf(file)), ".")) {
                    moved.put(
                            moduleOf(file),
                            whole.substring(
                                    0,
                                    Math.max(0, whole.length() - slashed(within).length() - 1)));
                }
            }
        });
        return moved;
    }

    private static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    static boolean isSource(String name) {
        return SOURCE.matcher(name).matches();
    }

    private List<String> findSources() throws IOException {
        List<Path> found = new ArrayList<>();
        for (String name : git.files()) {
            Path file = git.root().resolve(name);
            if (isSource(name)
                    && file.startsWith(folder)
                    && Files.isRegularFile(file)
                    && !isResidue(file)
                    && !isExample(file)
                    && (main.isPresent()
                            ? mayDeclare(file, main.get())
                            : (ofTests ? USES_TESTS : USES_HARNESS)
                                    .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                                    .find())) {
                found.add(file);
            }
        }
        if (found.isEmpty() && main.isPresent() && !(tool instanceof CustomBuild)) {
            throw new BadInput(
                    "The project in " + folder + " has no source file for the --main class " + main.get() + ".");
        } else if (found.isEmpty() && ofTests) {
            throw new BadInput(
                    "The project in " + folder + " has no tests: no source file uses JUnit, TestNG, Kotest or Spock.");
        } else if (found.isEmpty() && !(tool instanceof CustomBuild)) {
            throw noBenchmarks("no source file uses JMH's or Mark9's annotations");
        }
        boolean anyBelow = found.stream().anyMatch(file -> file.startsWith(start));
        return found.stream()
                .filter(file -> !anyBelow || file.startsWith(start))
                .map(file -> folder.relativize(file).toString())
                .toList();
    }

    /** Kotlin names the class of a file's own functions after it. */
    private static boolean mayDeclare(Path source, String type) {
        return Labels.method(type)
                .replaceFirst("(Kt)?(\\$.*)?$", "")
                .equals(Labels.owner(source.getFileName().toString()));
    }

    /** A project inside another's sources is an archetype or a test's input. */
    private boolean isExample(Path file) {
        return ("/" + tool.moduleOf(folder, folder.relativize(file).toString()) + "/")
                .matches(".*/src/(main|test|it)/.*");
    }

    /** What an earlier build, an editor or Mark9 itself has left, in a checkout that does not ignore it. */
    boolean isResidue(Path file) {
        return file.startsWith(CacheFolder.path())
                || (untracked.contains(file)
                        && (reports.contains(file)
                                || OF_EDITOR
                                        .matcher(file.getFileName().toString())
                                        .matches()))
                || (untracked.contains(file)
                        && Stream.iterate(
                                        file,
                                        each -> each.getParent() != null && each.startsWith(git.root()),
                                        Path::getParent)
                                .anyMatch(each -> each.getFileName().toString().matches("target|build|\\.gradle")
                                        && tool.isModule(Objects.requireNonNull(each.getParent()))));
    }

    /** The files of the work tree that are not as a commit has them. */
    Set<Path> changedSince(String commit) {
        return Stream.concat(
                        git.changedSince(commit).stream().map(git.root()::resolve),
                        untracked.stream().filter(file -> !isResidue(file)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The names of the files whose content has changed since a commit, without their folders. Moving a file does not edit it. */
    Set<String> editedSince(String commit) {
        Set<Path> onlyMoved = git.renamedSince(commit, "-M100%").entrySet().stream()
                .flatMap(move -> Stream.of(move.getKey(), move.getValue()))
                .map(git.root()::resolve)
                .collect(Collectors.toSet());
        return changedSince(commit).stream()
                .filter(file -> !onlyMoved.contains(file))
                .map(file -> file.getFileName().toString())
                .collect(Collectors.toSet());
    }

    boolean hasBothBuilds() {
        return Stream.of(new Maven("", List.of()), new Gradle("", List.of())).allMatch(any -> any.isModule(folder));
    }

    /** The work tree as a commit. A submodule that has changed is in it as it was. */
    String snapshot() {
        return Snapshots.of(
                git,
                changedSince("HEAD").stream()
                        .filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                                || !Files.exists(file.resolve(".git")))
                        .toList());
    }

    /** Whether a snapshot lacks some of the changes. */
    boolean hasChangedSubmodule() {
        return changedSince("HEAD").stream().anyMatch(file -> Files.exists(file.resolve(".git")));
    }

    /** Whether a commit has a benchmark, or a test, anywhere in the project. */
    boolean hasCases(String commit) {
        return git.has(
                commit, folder, (ofTests ? USES_TESTS : USES_HARNESS).pattern().replace("\\b", ""));
    }

    BadInput noBenchmarks(String cause) {
        return new BadInput("The project in " + folder + " has no benchmarks: " + cause
                + ". Mark9 runs methods that have JMH's or its own @Benchmark, from files that git does not ignore."
                + (git.has("HEAD", folder, USES_TESTS.pattern())
                        ? " It has unit tests, and with --tests Mark9 measures those instead."
                        : ""));
    }
}
