package dev.mark9.internal.checkout.project;

import dev.mark9.Benchmark;
import dev.mark9.internal.commands.api.HostJvm;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java files that were given as targets, against Mark9, {@code --cp} and the libraries that they name as JBang does. */
public record SourceFiles(Settings settings, Console console, Workspace workspace) {
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?m)^//(DEPS|SOURCES|FILES|REPOS|JAVA|JAVA_OPTIONS|RUNTIME_OPTIONS|JAVAC_OPTIONS|COMPILE_OPTIONS|PREVIEW|JAVAAGENT)\\b(.*)");
    private static final Pattern COORDINATES = Pattern.compile("[\\w.-]+:[\\w.-]+:[\\w.+-]+");
    private static final String JMH = "org.openjdk.jmh:jmh-core:1.37";
    private static final int MAX_ERRORS = 10;

    public static boolean isSource(Path target) {
        return target.toString().toLowerCase(Locale.ROOT).endsWith(".java") && !Files.isDirectory(target);
    }

    /** The bytes of the source files among some targets. */
    public static Map<Path, byte[]> read(List<Path> targets) {
        Map<Path, byte[]> texts = new LinkedHashMap<>();
        for (Path file : targets.stream().filter(SourceFiles::isSource).toList()) {
            try {
                texts.put(file, Files.readAllBytes(file));
            } catch (IOException e) {
                throw BadInput.io("Cannot read " + file, e);
            }
        }
        return texts;
    }

    /**
     * Some targets, with the source files among them compiled.
     *
     * @param ownClassPath what their side has beyond {@code --cp}
     * @throws BadInput if they do not compile
     */
    public Planner.Source compile(List<Path> targets, List<String> ownClassPath) {
        return compile(
                read(targets),
                targets.stream().filter(target -> !isSource(target)).toList(),
                ownClassPath);
    }

    /** The same for texts that have been read, beside some jars and folders. */
    public Planner.Source compile(Map<Path, byte[]> texts, List<Path> others, List<String> ownClassPath) {
        if (texts.isEmpty()) {
            return new Planner.Source(others, List.of());
        } else if (ToolProvider.getSystemJavaCompiler() == null) {
            throw new BadInput(
                    "A source file needs a JDK, and " + System.getProperty("java.home") + " has no compiler.");
        }
        try {
            List<Path> given = Stream.of(
                            ClassPath.parse(ownClassPath), others, ClassPath.parse(settings.all(Options.CP)))
                    .flatMap(List::stream)
                    .toList();
            List<Path> libraries = fetch(coordinates(texts, given));
            DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
            Map<String, byte[]> classes = Javac.compile(
                            texts,
                            Stream.of(
                                            given,
                                            libraries,
                                            HostJvm.origin(Benchmark.class).stream()
                                                    .toList())
                                    .flatMap(List::stream)
                                    .toList(),
                            options(),
                            messages)
                    .orElseThrow(() -> new BadInput(Javac.errors(messages, any -> true)
                            .limit(MAX_ERRORS)
                            .collect(Collectors.joining("\n  ", "It does not compile:\n  ", ""))));
            if (classes.isEmpty()) {
                throw new BadInput(texts.keySet().iterator().next() + " declares no class.");
            }
            Path folder = Files.createDirectories(workspace.newFile("-classes"));
            BenchmarkCode.write(classes, folder);
            return new Planner.Source(
                    Stream.concat(Stream.of(folder), others.stream()).toList(), libraries);
        } catch (IOException e) {
            throw BadInput.io("Cannot compile " + texts.keySet().iterator().next(), e);
        }
    }

    /** The classes must suit the oldest JVM that is to run them. */
    private List<String> options() {
        int release = Stream.of(Options.JVM, Options.OLD_JVM, Options.NEW_JVM)
                .flatMap(option -> settings.all(option).stream())
                .mapToInt(java -> Jvms.release(Jvms.resolve(java)).feature())
                .min()
                .orElse(Integer.MAX_VALUE);
        return release < Runtime.version().feature()
                ? List.of("-g", "--release", Integer.toString(release))
                : List.of("-g");
    }

    private List<String> coordinates(Map<Path, byte[]> texts, List<Path> given) {
        Set<String> all = new LinkedHashSet<>();
        boolean usesJmh = false;
        for (Map.Entry<Path, byte[]> file : texts.entrySet()) {
            String text = new String(file.getValue(), StandardCharsets.UTF_8).replaceFirst("^\\uFEFF", "");
            usesJmh |= text.contains("org.openjdk.jmh.");
            for (MatchResult directive : DIRECTIVE.matcher(text).results().toList()) {
                if (!directive.group(1).equals("DEPS")) {
                    console.say(Labels.visible(file.getKey() + ": //" + directive.group(1)
                            + " is not used. Of JBang's lines, Mark9 reads only //DEPS."));
                    continue;
                }
                for (String word : Parsers.words(
                        directive.group(2).replaceFirst("\\s//.*", "").replaceAll("[,;]", " "))) {
                    if (!COORDINATES.matcher(word).matches()) {
                        throw new BadInput(Labels.visible(file.getKey() + ": //DEPS " + word
                                + " is not of the form group:artifact:version. Give any other library with --cp."));
                    }
                    all.add(word);
                }
            }
        }
        try (ClassPath path = new ClassPath(given, Runtime.version())) {
            if (usesJmh
                    && path.origin("org/openjdk/jmh/annotations/Benchmark.class")
                            .isEmpty()
                    && all.stream().noneMatch(each -> each.startsWith("org.openjdk.jmh:"))) {
                all.add(JMH);
            }
        }
        return List.copyOf(all);
    }

    /** Maven finds them, with the user's own mirrors and passwords. It takes seconds, so the list of a released version's jars is kept. */
    private List<Path> fetch(List<String> coordinates) throws IOException {
        Path kept = CacheFolder.path().resolve("libraries-" + CacheFolder.nameFor(coordinates) + ".txt");
        List<Path> known = Files.isRegularFile(kept)
                ? Files.readAllLines(kept).stream().map(Path::of).toList()
                : List.of();
        if (coordinates.isEmpty() || (!known.isEmpty() && known.stream().allMatch(Files::exists))) {
            return known;
        }
        console.status("Fetching " + Differences.some(coordinates));
        Path scratch = Files.createDirectories(workspace.newFile("-libraries"));
        try {
            List<Path> jars = new Maven("mvn", List.of())
                    .fetch(
                            coordinates,
                            "",
                            scratch,
                            scratch,
                            new BuildRunner(scratch, workspace.newFile(".log"), Optional.empty(), console));
            if (coordinates.stream().noneMatch(each -> each.matches(".*(SNAPSHOT|LATEST|RELEASE)"))) {
                AtomicFile.write(
                        CacheFolder.entry(kept.getFileName().toString()),
                        out -> out.write(jars.stream().map(jar -> jar + "\n").collect(Collectors.joining())));
            }
            return jars;
        } catch (BuildFailed e) {
            throw new BadInput(
                    "Maven could not fetch " + Differences.some(coordinates) + ": " + e.getMessage()
                            + "\nWithout Maven, give the jars with --cp and remove the //DEPS lines.",
                    e);
        }
    }
}
