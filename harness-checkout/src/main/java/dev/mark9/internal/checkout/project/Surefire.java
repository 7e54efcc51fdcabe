package dev.mark9.internal.checkout.project;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** How a Maven module runs its tests. Like {@link MavenExtension}, it runs inside the project's own Maven. */
final class Surefire {
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']|\"[^\"]*\"|'[^']*')+");
    private static final Pattern PROPERTY = Pattern.compile("[@$]\\{([^}]*)}");

    private final MavenProject project;
    private final Xpp3Dom configuration;

    Surefire(MavenProject project) {
        this.project = project;
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
        PluginExecution usual =
                plugin == null ? null : plugin.getExecutionsAsMap().get("default-test");
        Object given = usual != null && usual.getConfiguration() != null
                ? usual.getConfiguration()
                : plugin == null ? null : plugin.getConfiguration();
        configuration = given == null ? new Xpp3Dom("configuration") : (Xpp3Dom) given;
    }

    /** The tests' JVM arguments that code needs in order to run at all, such as {@code --add-opens}. */
    List<String> access() {
        Matcher flag = Pattern.compile("--add-(opens|exports|modules)[=\\s]+\\S+|--enable-preview")
                .matcher(text("argLine"));
        List<String> flags = new ArrayList<>();
        while (flag.find()) {
            flags.add(flag.group().replaceFirst("\\s+", "="));
        }
        return flags;
    }

    List<String> jvmArgs() {
        List<String> arguments = new ArrayList<>();
        arguments.add("-Dbasedir=" + project.getBasedir());
        for (Matcher word = WORD.matcher(text("argLine")); word.find(); ) {
            arguments.add(word.group().replaceAll("[\"']", ""));
        }
        for (Xpp3Dom property : children("systemProperties")) {
            arguments.add("-D" + value(property.getChild("name")) + "=" + value(property.getChild("value")));
        }
        for (Xpp3Dom property : children("systemPropertyVariables")) {
            arguments.add("-D" + property.getName() + "=" + value(property));
        }
        for (Xpp3Dom property : children("properties")) {
            for (String line : property.getName().equals("configurationParameters")
                    ? String.valueOf(property.getValue()).split("\\R", 0)
                    : new String[0]) {
                if (line.contains("=")) {
                    arguments.add("-D" + line.trim().replaceFirst("\\s*=\\s*", "="));
                }
            }
        }
        return arguments;
    }

    /** The options of a {@code TestSuite}. */
    List<String> options() {
        List<String> options = new ArrayList<>();
        addAll(options, "includeClasses", "includes", "**/Test*,**/*Test,**/*Tests,**/*TestCase");
        addAll(options, "excludeClasses", "excludes", "**/*$*");
        addAll(options, "includeEngine", "includeJUnit5Engines", "");
        addAll(options, "excludeEngine", "excludeJUnit5Engines", "");
        options.add("includeTags=" + text("groups"));
        options.add("excludeTags=" + text("excludedGroups"));
        options.add("directory=" + value(configuration.getChild("workingDirectory")));
        for (Xpp3Dom variable : children("environmentVariables")) {
            options.add("env=" + variable.getName() + "=" + value(variable));
        }
        for (String unread : new String[] {
            "suiteXmlFiles", "includesFile", "excludesFile", "dependenciesToScan", "additionalClasspathElements"
        }) {
            if (configuration.getChild(unread) != null) {
                options.add("unread=" + unread);
            }
        }
        return options;
    }

    private void addAll(List<String> options, String key, String name, String otherwise) {
        for (Xpp3Dom child : children(name)) {
            options.add(key + "=" + value(child));
        }
        if (children(name).length == 0) {
            String text = value(configuration.getChild(name));
            options.add(key + "=" + (text.isEmpty() ? otherwise : text));
        }
    }

    private Xpp3Dom[] children(String name) {
        return configuration.getChild(name) == null
                ? new Xpp3Dom[0]
                : configuration.getChild(name).getChildren();
    }

    /** A parameter that a property of the same name can give too. */
    private String text(String name) {
        return configuration.getChild(name) == null
                ? expand(project.getProperties().getProperty(name, ""))
                : value(configuration.getChild(name));
    }

    private String value(@Nullable Xpp3Dom element) {
        return element == null || element.getValue() == null ? "" : expand(element.getValue());
    }

    /** Fills in the properties that plugins have set during the build. One that none has set, such as a coverage agent's, is empty. */
    private String expand(String text) {
        StringBuilder expanded = new StringBuilder();
        int at = 0;
        for (Matcher property = PROPERTY.matcher(text); property.find(); at = property.end()) {
            expanded.append(text, at, property.start())
                    .append(project.getProperties().getProperty(property.group(1), ""));
        }
        return expanded.append(text.substring(at))
                .toString()
                .replaceAll("\\s+", " ")
                .trim();
    }
}
