package dev.mark9.internal.define.model;

import java.nio.file.Path;
import java.util.List;

/**
 * One module's tests, ready to run in a copy of the project.
 *
 * @param root the copy's folder
 * @param folder the module's, in that copy
 * @param classPath all that the tests need, the JUnit Platform included
 * @param tests the entries that hold this module's tests
 * @param project the entries that hold the project's main code
 * @param options how its build runs the tests, as entries of the form {@code key=value}
 */
public record TestSuite(
        String module,
        Path root,
        Path folder,
        List<Path> classPath,
        List<Path> tests,
        List<Path> project,
        List<String> jvmArgs,
        List<String> options) {
    /** The values of one of the build's options. */
    public List<String> option(String key) {
        return options.stream()
                .filter(option -> option.startsWith(key + "="))
                .map(option -> option.substring(key.length() + 1))
                .toList();
    }

    /** Where the tests work. */
    public Path directory() {
        return option("directory").stream().findFirst().map(folder::resolve).orElse(folder);
    }

    /** The entries that the project's build made for tests, in this module or another. */
    public List<Path> testCode() {
        return classPath.stream()
                .filter(entry -> entry.startsWith(root) && !project.contains(entry))
                .toList();
    }

    /** The project's main code, and the libraries. */
    public List<Path> withoutTests() {
        return classPath.stream()
                .filter(entry -> !entry.startsWith(root) || project.contains(entry))
                .toList();
    }

    /** Its JVM's arguments, but for the name of its copy. */
    public List<String> portableJvmArgs() {
        return jvmArgs.stream()
                .map(argument -> argument.replace(root.toString(), ""))
                .toList();
    }
}
