package dev.mark9.internal.define.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tests that a build runs in one way, ready to run in a copy of the project.
 *
 * @param root the copy's folder
 * @param classPath all that the tests need, the JUnit Platform included
 * @param project the entries that hold the project's main code
 * @param libraries those that the main code depends on
 * @param engines the ids of the JUnit Platform's engines that run them
 * @param classes those to select, in the build's order
 */
public record TestSuite(
        String module,
        Path root,
        Launch launch,
        List<Path> classPath,
        List<Path> project,
        List<Path> libraries,
        Set<String> engines,
        Map<String, Selected> classes) {
    /**
     * How the build starts their JVMs.
     *
     * @param java empty if the build's is too old for Mark9
     * @param environment the variables that the build sets
     */
    public record Launch(Optional<Path> java, Path directory, List<String> jvmArgs, Map<String, String> environment) {}

    /**
     * A class that the build selects.
     *
     * @param jvm the same number for the classes that share a JVM
     * @param tests those that pass the build's filters, each as {@code pkg.Class#method}; empty if they are known only once it runs
     */
    public record Selected(int jvm, Set<String> tests) {}

    /** The entries that the project's build made for tests, in this module or another. */
    public List<Path> testCode() {
        return classPath.stream()
                .filter(entry -> entry.startsWith(root) && !project.contains(entry))
                .toList();
    }

    /** The project's main code, and what that depends on. */
    public List<Path> shipped() {
        return classPath.stream()
                .filter(entry -> project.contains(entry) || libraries.contains(entry))
                .toList();
    }
}
