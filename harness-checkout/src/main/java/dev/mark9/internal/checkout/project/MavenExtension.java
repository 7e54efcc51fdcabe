package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Runs inside the project's own Maven, which loads nothing else of Mark9's, and writes down each module's class paths. That may run on Java 8, so this is compiled for it. */
public final class MavenExtension extends org.apache.maven.AbstractMavenLifecycleParticipant {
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
            Surefire surefire = new Surefire(project);
            boolean ofTests = session.getUserProperties().containsKey("dev.mark9.tests");
            lines.add(String.join(
                    "\t",
                    folder,
                    "test",
                    test,
                    String.join(File.pathSeparator, forTest),
                    String.join("\u001f", ofTests ? surefire.jvmArgs() : surefire.access()),
                    ofTests ? String.join("\u001f", surefire.options()) : ""));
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
