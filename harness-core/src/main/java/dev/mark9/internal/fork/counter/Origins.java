package dev.mark9.internal.fork.counter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Tells a project's classes from its tests' and from its libraries'. */
public final class Origins {
    /** The system property that names a file with a line for each class of a project and of its tests. A benchmark's fork has none. */
    public static final String PROPERTY = "dev.mark9.origins";

    /** What a line has before its class's internal name. */
    public static final String PROJECT = "P";

    public static final String TESTS = "T";

    /** A class of a dependency that has changed. It counts by its own lines, as the project's do. */
    public static final String LIBRARY = "L";

    /** Parts of the names of the classes that run tests, assert, and stand in for real objects. */
    private static final List<String> FRAMEWORKS = List.of(
            "junit/",
            "org/testng/",
            "org/opentest4j/",
            "org/assertj/",
            "org/hamcrest/",
            "com/google/common/truth/",
            "kotlin/test/",
            "io/kotest/",
            "org/spockframework/",
            "org/mockito/",
            "$MockitoMock$",
            "org/easymock/",
            "org/jmock/",
            "org/powermock/",
            "io/mockk/");

    private final Map<String, String> origins = new HashMap<>();
    private final boolean ofTests;

    /** Reads such a file, if there is one. */
    public Origins(@Nullable String file) throws IOException {
        ofTests = file != null;
        for (String line : file == null ? List.<String>of() : Files.readAllLines(Path.of(file))) {
            origins.putIfAbsent(line.substring(1), line.substring(0, 1));
        }
    }

    /** The role of a class's ordinary methods. Under tests a library counts as the JDK does, towards the line that called it. */
    Role of(String name, boolean ofJdk, byte[] bytes) {
        if (!ofTests) {
            return ofJdk ? Role.JDK : Role.USER;
        }
        if (isTest(name) || isFramework(name)) {
            return Role.TEST;
        }
        return origins.containsKey(name) || standsIn(name, bytes) ? Role.USER : Role.JDK;
    }

    public boolean isTest(String name) {
        return TESTS.equals(origins.get(name));
    }

    public boolean isProject(String name) {
        return PROJECT.equals(origins.get(name));
    }

    public boolean isFramework(String name) {
        for (String part : FRAMEWORKS) {
            if (name.contains(part)) {
                return !isProject(name);
            }
        }
        return false;
    }

    /** Whether a class is a proxy or the like, which a library has made in order to do what a type of the project's declares. */
    public boolean standsIn(String name, byte[] bytes) {
        if (origins.containsKey(name) || name.indexOf('$') < 0 || isFramework(name)) {
            return false;
        }
        ClassReader reader = new ClassReader(bytes);
        for (String parent : reader.getInterfaces()) {
            if (isProject(parent)) {
                return true;
            }
        }
        return isProject(reader.getSuperName());
    }
}
