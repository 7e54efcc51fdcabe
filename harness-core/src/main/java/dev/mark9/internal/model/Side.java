package dev.mark9.internal.model;

import dev.mark9.internal.worker.protocol.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where cases run: a class path on a JVM. A run has one side, a comparison two, and a matrix one for each JVM.
 *
 * @param label tells the sides apart in results; empty if there is only one
 * @param given the lambdas of an in-process run, which {@link Job.Kind#GIVEN} slots refer to
 * @param directory where its forks work, unless an option says otherwise
 */
public record Side(
        String label,
        List<Path> classPath,
        Path java,
        List<String> jvmArgs,
        List<CompilerHint> hints,
        List<Object> given,
        Optional<Path> directory) {
    public Side(
            String label,
            List<Path> classPath,
            Path java,
            List<String> jvmArgs,
            List<CompilerHint> hints,
            List<Object> given) {
        this(label, classPath, java, jvmArgs, hints, given, Optional.empty());
    }
}
