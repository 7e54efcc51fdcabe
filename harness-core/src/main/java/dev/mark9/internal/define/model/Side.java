package dev.mark9.internal.define.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where cases run: a class path on a JVM. A run has one side, a comparison two, and a matrix one for each JVM.
 *
 * @param label tells the sides apart in results; empty if there is only one
 * @param given the lambdas of an in-process run, which {@link Job.Kind#GIVEN} slots refer to
 * @param directory where its forks work; empty if that is as the options say
 * @param built the same folder in the copy where it was built
 * @param warmups cases that each of its forks runs for a while before its own
 *
 */
public record Side(
        String label,
        List<Path> classPath,
        Path java,
        List<String> jvmArgs,
        List<CompilerHint> hints,
        List<Object> given,
        Optional<Path> directory,
        Optional<Path> built,
        List<Case> warmups,
        OfTests ofTests) {
    /**
     * What only the forks of unit tests get.
     *
     * @param environment the variables that their build sets
     * @param agent the arguments for Mark9's own, which are no part of a result
     */
    public record OfTests(Map<String, String> environment, List<String> agent) {
        public static final OfTests NONE = new OfTests(Map.of(), List.of());
    }

    /** A JVM argument that loads code from a file: the flag, the file and any options. */
    public static final Pattern LOADS_FILE =
            Pattern.compile("(-javaagent:|-agentpath:|-Xbootclasspath/a:)([^=\"]+)(=[^\"]*)?");

    public Side(
            String label,
            List<Path> classPath,
            Path java,
            List<String> jvmArgs,
            List<CompilerHint> hints,
            List<Object> given) {
        this(
                label,
                classPath,
                java,
                jvmArgs,
                hints,
                given,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                OfTests.NONE);
    }

    /** The same on another JVM, with further arguments and class path. */
    public Side with(Path otherJava, List<String> moreArgs, List<Path> moreClassPath) {
        return new Side(
                label,
                Stream.concat(classPath.stream(), moreClassPath.stream()).toList(),
                otherJava,
                Stream.concat(jvmArgs.stream(), moreArgs.stream()).toList(),
                hints,
                given,
                directory,
                built,
                warmups,
                ofTests);
    }

    /** The same under a label that has one more word. */
    public Side labelled(String word) {
        return new Side(
                (label + " " + word).strip(),
                classPath,
                java,
                jvmArgs,
                hints,
                given,
                directory,
                built,
                warmups,
                ofTests);
    }

    public Side warmedUpWith(List<Case> cases) {
        return new Side(label, classPath, java, jvmArgs, hints, given, directory, built, cases, ofTests);
    }

    /** A JVM argument as this side takes it. An agent that its own build has made comes from there. */
    String own(String argument) {
        Matcher loads = LOADS_FILE.matcher(argument);
        return built.filter(folder -> loads.matches())
                .map(folder -> folder.resolve(loads.group(2)).normalize())
                .filter(Files::exists)
                .map(file -> loads.group(1) + file + Objects.requireNonNullElse(loads.group(3), ""))
                .orElse(argument);
    }
}
