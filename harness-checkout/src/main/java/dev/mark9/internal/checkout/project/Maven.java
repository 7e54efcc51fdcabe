package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Packages the wanted modules and those that they need. It installs nothing.
 *
 * @param installed the command for a project that has no wrapper
 */
record Maven(String installed, List<String> arguments) implements BuildTool {
    private static final String POM = "pom.xml";
    /** Named and not referred to, since only Maven can load it. */
    private static final String EXTENSION = Maven.class.getPackageName() + ".MavenExtension";

    private static final String COMPONENTS = """
            <component-set><components><component>
              <role>org.apache.maven.AbstractMavenLifecycleParticipant</role><role-hint>mark9</role-hint><implementation>%s</implementation>
            </component></components></component-set>""".formatted(EXTENSION);

    /** Checks and reports that often run before the jar is made, take time and leave the classes as they are. */
    private static final List<String> SKIPPED = List.of(
            "checkstyle.skip",
            "rat.skip",
            "enforcer.skip",
            "spotless.check.skip",
            "license.skip",
            "pmd.skip",
            "spotbugs.skip",
            "animal.sniffer.skip",
            "forbiddenapis.skip",
            "jacoco.skip",
            "maven.javadoc.skip",
            "maven.source.skip",
            "cyclonedx.skip",
            "spdx.skip",
            "japicmp.skip");

    /** To the build it seems that no test has run. */
    private static final List<String> FOR_TESTS =
            List.of("-Dsurefire.failIfNoSpecifiedTests=false", "-Dmaven.test.failure.ignore");

    @Override
    public boolean isModule(Path folder) {
        return Files.isRegularFile(folder.resolve(POM));
    }

    @Override
    public void build(Path project, Request request, BuildRunner runner) throws IOException {
        List<String> modules = request.modules().stream()
                .filter(module -> isModule(project.resolve(module)))
                .toList();
        if (modules.isEmpty()) {
            return;
        }
        Map<Path, List<String>> profiles = new HashMap<>();
        listModules(project, List.of(), profiles);
        List<String> command = new ArrayList<>(List.of(
                "-B",
                "-Dmaven.ext.class.path=" + extension(project),
                "-Ddev.mark9.modules=" + project.resolve(BuiltModule.FILE)));
        command.addAll(request.ofTests() ? FOR_TESTS : List.of("-DskipTests"));
        if (!request.ofTests()
                && request.sources().stream()
                        .allMatch(source -> ("/" + source.replace(File.separatorChar, '/')).contains("/src/main/"))
                && !sharesTests(profiles.keySet())) {
            command.add("-Dmaven.test.skip");
        }
        SKIPPED.forEach(property -> command.add("-D" + property));
        modules.stream()
                .flatMap(module -> profiles.getOrDefault(project.resolve(module), List.of()).stream())
                .distinct()
                .forEach(profile -> command.add("-P" + profile));
        List<String> outside = modules.stream()
                .filter(module -> !profiles.containsKey(project.resolve(module)))
                .toList();
        if (!outside.isEmpty()) {
            Collections.addAll(command, "-f", aggregator(project, outside).toString());
        }
        Collections.addAll(
                command,
                "-pl",
                modules.stream().map(module -> module.isEmpty() ? POM : module).collect(Collectors.joining(",")),
                "-am");
        // Tests that are only noted are as good as skipped.
        arguments.stream()
                .filter(argument -> !request.ofTests() || !argument.matches("-DskipTests(=true)?"))
                .forEach(command::add);
        try {
            runner.runTool(
                    "mvnw",
                    installed,
                    Stream.concat(command.stream(), Stream.of("package")).toList());
        } catch (BuildFailed e) {
            runner.runTool(
                    "mvnw",
                    installed,
                    Stream.concat(command.stream(), Stream.of(request.ofTests() ? "test" : "process-test-classes"))
                            .toList());
            runner.limit(
                    "Maven could compile the project but not package it, so its classes are measured as compiled. It said: "
                            + String.valueOf(e.getMessage())
                                    .lines()
                                    .skip(1)
                                    .findFirst()
                                    .orElse("")
                                    .strip());
        }
    }

    @Override
    public List<Path> fetch(List<String> coordinates, String module, Path project, Path scratch, BuildRunner runner)
            throws IOException {
        String dependencies = coordinates.stream()
                .map(each ->
                        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                .formatted((Object[]) each.split(":", 3)))
                .collect(Collectors.joining());
        Path pom = Files.writeString(
                scratch.resolve(POM),
                "<project><modelVersion>4.0.0</modelVersion><groupId>dev.mark9</groupId><artifactId>libraries</artifactId>"
                        + "<version>0</version><dependencies>" + dependencies + "</dependencies></project>");
        List<String> command = new ArrayList<>(List.of(
                "-B",
                "-Dmaven.ext.class.path=" + extension(scratch),
                "-Ddev.mark9.modules=" + scratch.resolve(BuiltModule.FILE),
                "-f",
                pom.toString()));
        arguments.stream().filter(argument -> !argument.startsWith("-P")).forEach(command::add);
        command.add("test-compile");
        runner.runTool("mvnw", installed, command);
        return BuiltModule.read(scratch).stream()
                .flatMap(built -> built.classPath().stream())
                .filter(entry -> !entry.startsWith(scratch))
                .distinct()
                .toList();
    }

    /** Whether one module may need the tests' classes of another. */
    private static boolean sharesTests(Set<Path> modules) throws IOException {
        for (Path module : modules) {
            if (Pattern.compile("<(type>\\s*test-jar|classifier>\\s*tests)")
                    .matcher(Files.readString(module.resolve(POM), StandardCharsets.ISO_8859_1))
                    .find()) {
                return true;
            }
        }
        return false;
    }

    /** Notes for each module the profiles that must be on for the reactor to have it. Benchmarks are often kept behind one. */
    private static void listModules(Path folder, List<String> needed, Map<Path, List<String>> profiles) {
        if (!Files.isRegularFile(folder.resolve(POM)) || (profiles.containsKey(folder) && !needed.isEmpty())) {
            return;
        }
        profiles.put(folder, needed);
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            XPath path = XPathFactory.newDefaultInstance().newXPath();
            Document pom = parser.parse(folder.resolve(POM).toFile());
            NodeList modules = (NodeList) path.evaluate(
                    "(/project | /project/profiles/profile)/modules/module | (/project | /project/profiles/profile)/subprojects/subproject",
                    pom,
                    XPathConstants.NODESET);
            // Naming one profile of a POM turns off those that are active by default, unless they are named too.
            NodeList ids = (NodeList) path.evaluate(
                    "/project/profiles/profile[activation/activeByDefault = 'true']/id", pom, XPathConstants.NODESET);
            List<String> defaults = IntStream.range(0, ids.getLength())
                    .mapToObj(i -> ids.item(i).getTextContent().strip())
                    .toList();
            // From Maven 4 on, a parent that lists no modules has all those in the folders beside it.
            if (modules.getLength() == 0
                    && !path.evaluate("/project[packaging = 'pom' and not(modelVersion = '4.0.0')]/packaging", pom)
                            .isEmpty()) {
                try (Stream<Path> children = Files.list(folder)) {
                    children.forEach(child -> listModules(child, needed, profiles));
                }
            }
            for (int i = 0; i < modules.getLength(); i++) {
                String profile = path.evaluate(
                                "ancestor::profile[not(activation/activeByDefault = 'true')]/id", modules.item(i))
                        .strip();
                Path module =
                        folder.resolve(modules.item(i).getTextContent().strip()).normalize();
                module = Files.isRegularFile(module) ? Objects.requireNonNull(module.getParent()) : module;
                if (!List.<String>of().equals(profiles.get(module))) {
                    listModules(
                            module,
                            profile.isEmpty()
                                    ? needed
                                    : Stream.of(needed, List.of(profile), defaults)
                                            .flatMap(List::stream)
                                            .toList(),
                            profiles);
                }
            }
        } catch (IOException | ParserConfigurationException | SAXException | XPathExpressionException e) {
            // Maven reads the same file next, and says what is wrong with it.
        }
    }

    /** A reactor of the project and of modules that it does not list, so that those get its classes and not installed ones. */
    private static Path aggregator(Path project, List<String> outside) throws IOException {
        String modules = Stream.concat(Stream.of(POM), outside.stream())
                .map(module -> "<module><![CDATA[" + module + "]]></module>")
                .collect(Collectors.joining());
        return Files.writeString(
                project.resolve("mark9-pom.xml"),
                "<project><modelVersion>4.0.0</modelVersion><groupId>dev.mark9</groupId><artifactId>reactor</artifactId>"
                        + "<version>0</version><packaging>pom</packaging><modules>" + modules + "</modules></project>");
    }

    private static Path extension(Path project) throws IOException {
        Path jar = project.resolve("mark9-extension.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            String file = EXTENSION.replace('.', '/') + ".class";
            try (InputStream in = Objects.requireNonNull(Maven.class.getResourceAsStream("/" + file))) {
                out.putNextEntry(new ZipEntry(file));
                in.transferTo(out);
            }
            out.putNextEntry(new ZipEntry("META-INF/plexus/components.xml"));
            out.write(COMPONENTS.getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }
}
