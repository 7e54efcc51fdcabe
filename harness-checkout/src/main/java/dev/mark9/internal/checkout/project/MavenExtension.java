package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Runs inside the project's own Maven, which loads nothing else of Mark9's, and writes down each module's class paths. That may run on Java 8, so this is compiled for it. */
public final class MavenExtension extends org.apache.maven.AbstractMavenLifecycleParticipant {
    private static final Pattern ACCESS = Pattern.compile("--add-(opens|exports|modules)[=\\s]+\\S+|--enable-preview");

    private static final String SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin";

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            updateDefaultSurefire(project);
            // Tests that are only noted do not run, and that must not end the build.
            for (Xpp3Dom configuration : surefire(project)) {
                Xpp3Dom demand = configuration.getChild("failIfNoTests");
                if (demand != null) {
                    demand.setValue("false");
                }
            }
        }
    }

    /** Maven 3.8's default Surefire finds no test of the JUnit Platform. A POM that has such tests gets Maven 3.9's, on which it must have relied. */
    private static void updateDefaultSurefire(MavenProject project) {
        Plugin plugin = project.getPlugin(SUREFIRE);
        if (plugin != null
                && "2.12.4".equals(plugin.getVersion())
                && project.getDependencies().stream()
                        .anyMatch(library -> library.getGroupId().startsWith("org.junit."))) {
            plugin.setVersion("3.2.5");
        }
    }

    /** Surefire's configurations, those of its executions first. */
    private static List<Xpp3Dom> surefire(MavenProject project) {
        List<Xpp3Dom> all = new ArrayList<>();
        Plugin plugin = project.getPlugin(SUREFIRE);
        if (plugin != null) {
            plugin.getExecutions().forEach(execution -> all.add((Xpp3Dom) execution.getConfiguration()));
            all.add((Xpp3Dom) plugin.getConfiguration());
        }
        all.removeIf(Objects::isNull);
        return all;
    }

    /** The tests' JVM arguments that a benchmark among them needs in order to run at all, such as {@code --add-opens}. */
    private static String access(MavenProject project) {
        String line = surefire(project).stream()
                .map(configuration -> configuration.getChild("argLine"))
                .filter(Objects::nonNull)
                .map(argLine -> String.valueOf(argLine.getValue()))
                .findFirst()
                .orElse("${argLine}");
        for (String name : project.getProperties().stringPropertyNames()) {
            String value = project.getProperties().getProperty(name);
            line = line.replace("${" + name + "}", value).replace("@{" + name + "}", value);
        }
        List<String> flags = new ArrayList<>();
        for (Matcher flag = ACCESS.matcher(line); flag.find(); ) {
            flags.add(flag.group().replaceFirst("\\s+", "="));
        }
        return String.join("\u001f", flags);
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws org.apache.maven.MavenExecutionException {
        List<String> lines = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            String main = project.getBuild().getOutputDirectory();
            String test = project.getBuild().getTestOutputDirectory();
            List<String> forMain = new ArrayList<>(Collections.singletonList(shipped(project)));
            List<String> forTest = new ArrayList<>(Arrays.asList(test, forMain.get(0)));
            // Each plugin leaves the filter set to the scopes that it wanted.
            project.setArtifactFilter(artifact -> true);
            for (org.apache.maven.artifact.Artifact artifact : project.getArtifacts()) {
                if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null) {
                    forTest.add(artifact.getFile().getPath());
                    if (!"test".equals(artifact.getScope())) {
                        forMain.add(artifact.getFile().getPath());
                    }
                }
            }
            String folder = project.getBasedir().getPath();
            lines.add(String.join("\t", folder, "main", main, String.join(File.pathSeparator, forMain)));
            lines.add(
                    String.join("\t", folder, "test", test, String.join(File.pathSeparator, forTest), access(project)));
        }
        try {
            Files.write(Paths.get(session.getUserProperties().getProperty("dev.mark9.modules")), lines);
        } catch (IOException e) {
            throw new org.apache.maven.MavenExecutionException("Cannot write the class paths", e);
        }
    }

    /** A JVM takes a class's later versions only from a jar. */
    private static String shipped(MavenProject project) {
        File file = project.getArtifact().getFile();
        try (JarFile jar = new JarFile(String.valueOf(file))) {
            Manifest manifest = jar.getManifest();
            return manifest != null
                            && Boolean.parseBoolean(manifest.getMainAttributes().getValue("Multi-Release"))
                    ? jar.getName()
                    : project.getBuild().getOutputDirectory();
        } catch (IOException e) {
            return project.getBuild().getOutputDirectory(); // it has no jar
        }
    }
}
