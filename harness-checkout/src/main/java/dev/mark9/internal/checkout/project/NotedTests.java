package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.notes.NoteAgent;
import dev.mark9.internal.fork.notes.TestNotes;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tests that a build has given to JVMs which it started alike. An agent in those has noted that, and has kept the tests from running.
 *
 * @param java the JVMs' home
 */
record NotedTests(
        Path java,
        Path directory,
        List<String> jvmArgs,
        List<Path> classPath,
        Map<String, String> environment,
        Set<String> engines,
        Map<String, TestSuite.Selected> classes) {
    /** The file in the project's folder that has that folder's path, and then all the notes. */
    static final String FILE = "mark9-tests.notes";

    private static final String PROJECT = "project";
    private static final String OPTIONS = "JAVA_TOOL_OPTIONS";

    /**
     * What only the build tool or the JVM itself has a use for. Assertions would be measured although a program in production skips
     * them, and so would a coverage agent.
     */
    private static final Pattern LEFT_OUT = Pattern.compile(String.join(
            "|",
            "(?s)argument=(-ea|-enableassertions)(:.*)?",
            "argument=-javaagent:.*(jacoco|kover).*",
            "argument=-D(dev\\.mark9|surefire|org\\.gradle|maven\\.(ext|test)|sun\\.java|jdk\\.module|java\\.class\\.path|failIfNoTests|[\\w.]+\\.skip=).*",
            "argument=-Djava\\.security\\.manager=worker\\..*",
            "variable=(MAVEN_|MARK9_FORK_|JAVA_MAIN_CLASS|JAVA_TOOL_OPTIONS=|(OLD)?PWD=|SHLVL=|_=).*"));

    /** Something that runs a build. */
    interface Run {
        void run() throws IOException;
    }

    /** Runs a build with the agent in every JVM that it starts, and leaves the notes in the project's folder. */
    static void take(Path project, BuildRunner runner, Run build) throws IOException {
        try (Workspace workspace = new Workspace()) {
            Path folder = Files.createDirectory(workspace.folder("notes"));
            List<String> agent = List.of(
                    "-Xbootclasspath/a:" + workspace.jarOf(List.of(TestNotes.class.getName())),
                    "-javaagent:" + workspace.agentJar(NoteAgent.class) + "=" + folder);
            runner.setVariable(
                    OPTIONS,
                    Stream.concat(
                                    Stream.ofNullable(System.getenv(OPTIONS)),
                                    agent.stream().map(each -> '"' + each + '"'))
                            .collect(Collectors.joining(" ")));
            build.run();
            Set<String> known = Stream.concat(
                            agent.stream().map(each -> TestNotes.ARGUMENT + "=" + each),
                            System.getenv().entrySet().stream().map(each -> TestNotes.VARIABLE + "=" + each))
                    .collect(Collectors.toSet());
            StringBuilder kept = new StringBuilder(PROJECT + "=" + project + "\0");
            try (Stream<Path> notes = Files.list(folder)) {
                for (Path note : notes.sorted().toList()) {
                    Stream.of(Files.readString(note).split("\0", 0))
                            .filter(entry -> !known.contains(entry)
                                    && !LEFT_OUT.matcher(entry).matches())
                            .forEach(entry -> kept.append(entry).append('\0'));
                }
            }
            Path file = Files.createFile(project.resolve(FILE));
            CacheFolder.keepPrivate(file);
            Files.writeString(file, kept);
        }
    }

    /** Those of a build, which may be a copy of the one that took the notes. */
    static List<NotedTests> of(Build build) throws IOException {
        String text = Files.readString(build.project().resolve(FILE));
        String project = text.substring(PROJECT.length() + 1, text.indexOf('\0'));
        int inside =
                build.project().toString().length() - build.root().toString().length();
        return parse(text.replace(
                project.substring(0, project.length() - inside), build.root().toString()));
    }

    static List<NotedTests> parse(String text) {
        Map<List<Object>, NotedTests> all = new LinkedHashMap<>();
        String[] notes = text.split("\0(?=" + TestNotes.JAVA + "=)", 0);
        for (int jvm = 1; jvm < notes.length; jvm++) {
            List<String[]> entries = Stream.of(notes[jvm].split("\0", 0))
                    .map(entry -> entry.split("=", 2))
                    .toList();
            NotedTests own = started(entries);
            all.computeIfAbsent(
                            List.of(own.java, own.directory, own.jvmArgs, own.classPath, own.environment), key -> own)
                    .add(entries, jvm);
        }
        return all.values().stream().filter(each -> !each.classes.isEmpty()).toList();
    }

    private static NotedTests started(List<String[]> entries) {
        Function<String, Stream<String>> values =
                key -> entries.stream().filter(entry -> entry[0].equals(key)).map(entry -> entry[1]);
        return new NotedTests(
                Path.of(values.apply(TestNotes.JAVA).findFirst().orElseThrow()),
                Path.of(values.apply(TestNotes.DIRECTORY).findFirst().orElseThrow()),
                values.apply(TestNotes.ARGUMENT).distinct().toList(),
                values.apply(TestNotes.CLASS_PATH)
                        .flatMap(path -> BuiltModule.existing(path).stream())
                        .toList(),
                values.apply(TestNotes.VARIABLE)
                        .map(each -> each.split("=", 2))
                        .collect(Collectors.toMap(each -> each[0], each -> each[1], (first, again) -> first)),
                new TreeSet<>(),
                new LinkedHashMap<>());
    }

    private void add(List<String[]> entries, int jvm) {
        Set<String> tests = new TreeSet<>();
        for (String[] entry : entries) {
            switch (entry[0]) {
                case TestNotes.ENGINE -> engines.add(entry[1]);
                case TestNotes.CLASS ->
                    tests = classes.computeIfAbsent(entry[1], name -> new TestSuite.Selected(jvm, new TreeSet<>()))
                            .tests();
                case TestNotes.TEST -> tests.add(entry[1]);
                default -> {}
            }
        }
    }

    /** The one of some modules whose tests these are. A module's own come first on its paths. */
    Optional<BuiltModule> among(List<BuiltModule> modules) {
        String paths = String.join(
                        "\n",
                        jvmArgs.stream()
                                .filter(argument -> argument.startsWith("--"))
                                .toList())
                + classPath;
        ToIntFunction<BuiltModule> place = module -> module.output().stream()
                .mapToInt(folder -> paths.indexOf(folder.toString()))
                .filter(at -> at >= 0)
                .min()
                .orElse(-1);
        return modules.stream().filter(module -> place.applyAsInt(module) >= 0).min(Comparator.comparingInt(place));
    }

    /** The JVM, unless it is too old for Mark9. That of Java 8 has its home in a folder of the JDK's. */
    Optional<Path> usableJava() {
        return Optional.of(java)
                .filter(home -> Files.exists(home.resolve("lib/modules")))
                .map(Jvms::resolve)
                .filter(own -> Jvms.release(own).feature() >= Jvms.OLDEST);
    }
}
