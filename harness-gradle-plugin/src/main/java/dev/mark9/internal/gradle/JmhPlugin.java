package dev.mark9.internal.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.jvm.toolchain.JavaLauncher;

/**
 * Reads the settings of me.champeau.jmh, whose classes this plugin cannot see.
 *
 * @param task its task, which has the values of the jmh block unless a script has given it others
 */
record JmhPlugin(Task task) {
    static Optional<JmhPlugin> of(Project project) {
        return project.getPluginManager().hasPlugin("me.champeau.jmh")
                ? Optional.of(new JmhPlugin(project.getTasks().getByName("jmh")))
                : Optional.empty();
    }

    private Provider<?> property(String name) {
        return (Provider<?>) Objects.requireNonNull(task.property(name));
    }

    boolean includesTests() {
        return !Boolean.FALSE.equals(property("includeTests").getOrNull());
    }

    Provider<JavaLauncher> launcher() {
        return property("javaLauncher").map(JavaLauncher.class::cast);
    }

    Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        if (task.hasProperty("environment") && property("environment").getOrNull() instanceof Map<?, ?> given) {
            given.forEach((name, value) -> variables.put(String.valueOf(name), String.valueOf(value)));
        }
        return variables;
    }

    /** The command line that it would give JMH. It joins the includes with commas, which a pattern may hold too, so they are taken as they were given. */
    List<String> arguments() {
        List<String> arguments = new ArrayList<>();
        try {
            InvokerHelper.invokeStaticMethod(
                    Class.forName(
                            "me.champeau.jmh.ParameterConverter",
                            true,
                            task.getClass().getClassLoader()),
                    "collectParameters",
                    new Object[] {task, arguments});
        } catch (ClassNotFoundException e) {
            throw new GradleException(
                    "Mark9 cannot read the jmh block of this version of me.champeau.jmh. It is tested with 0.7.2.", e);
        }
        if (property("includes").getOrNull() instanceof List<?> includes && !includes.isEmpty()) {
            arguments.remove(0);
            includes.forEach(regex -> arguments.add("--include=" + regex));
        }
        return arguments;
    }
}
