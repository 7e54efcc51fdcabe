package dev.mark9.internal.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where cases run: a class path on a JVM. A run has one side, a comparison two, and a matrix one for each JVM.
 *
 * @param label tells the sides apart in results; empty if there is only one
 * @param given the lambdas of an in-process run, which {@link Job.Kind#GIVEN} slots refer to
 * @param directory where its forks work, unless an option says otherwise
 * @param warmups cases that each of its forks runs for a while before its own
 */
public record Side(
        String label,
        List<Path> classPath,
        Path java,
        List<String> jvmArgs,
        List<CompilerHint> hints,
        List<Object> given,
        Optional<Path> directory,
        List<Case> warmups) {
    public Side(
            String label,
            List<Path> classPath,
            Path java,
            List<String> jvmArgs,
            List<CompilerHint> hints,
            List<Object> given) {
        this(label, classPath, java, jvmArgs, hints, given, Optional.empty(), List.of());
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
                warmups);
    }

    public Side warmedUpWith(List<Case> cases) {
        return new Side(label, classPath, java, jvmArgs, hints, given, directory, cases);
    }
}
