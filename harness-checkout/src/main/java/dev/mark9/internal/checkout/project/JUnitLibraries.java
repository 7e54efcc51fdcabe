package dev.mark9.internal.checkout.project;

import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.fork.notes.TestNotes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.JarFile;

/**
 * What a class path of tests lacks for the JUnit Platform to run them. Surefire and Gradle add the same by themselves.
 *
 * @param before the coordinates of what must hide an older release on the class path
 * @param after the coordinates of what goes at its end
 */
record JUnitLibraries(List<String> before, List<String> after) {
    /** The platform's release for tests that have none. It is the last that runs JUnit 4 without a warning. */
    private static final String PLATFORM = "1.14.5";

    static JUnitLibraries lackedBy(List<Path> classPath, Set<String> needed) throws IOException {
        try (ClassPath path = new ClassPath(classPath, Runtime.version())) {
            Predicate<String> has = name -> path.origin(name + ".class").isPresent();
            String platform = release(path.origin("org/junit/platform/commons/JUnitException.class"));
            // Up to release 6, the engines' numbers began with 5 where the platform's began with 1.
            String engines = platform.replaceFirst("^1\\.", "5.");
            boolean vintage =
                    needed.contains(TestNotes.VINTAGE) && !has.test("org/junit/vintage/engine/VintageTestEngine");
            List<String> after = new ArrayList<>();
            if (!has.test("org/junit/platform/launcher/Launcher")) {
                after.add("org.junit.platform:junit-platform-launcher:" + platform);
            }
            if (needed.contains("junit-jupiter") && !has.test("org/junit/jupiter/engine/JupiterTestEngine")) {
                after.add("org.junit.jupiter:junit-jupiter-engine:" + engines);
            }
            if (vintage) {
                after.add("org.junit.vintage:junit-vintage-engine:" + engines);
            }
            if (needed.contains(TestNotes.TESTNG) && !has.test("org/junit/support/testng/engine/TestNGTestEngine")) {
                after.add("org.junit.support:testng-engine:1.0.6");
            }
            boolean tooOld = vintage && !has.test("org/junit/runners/parameterized/TestWithParameters");
            return new JUnitLibraries(tooOld ? List.of("junit:junit:4.13.2") : List.of(), after);
        }
    }

    private static String release(Optional<Path> platform) throws IOException {
        if (platform.isEmpty()) {
            return PLATFORM;
        }
        try (JarFile jar = new JarFile(platform.get().toFile())) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue("Implementation-Version"))
                    .filter(version -> version.matches("[\\w.-]+"))
                    .orElse(PLATFORM);
        }
    }
}
