package dev.mark9.internal.fork.counter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells a project's classes from its tests' and from its libraries'. */
public final class Origins {
    /** The system property that names a file with a line for each class of a project and of its tests. A benchmark's fork has none. */
    public static final String PROPERTY = "dev.mark9.origins";

    /** What a line has before its class's internal name. */
    public static final String PROJECT = "P";

    public static final String TESTS = "T";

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

    private final Map<String, Role> roles = new HashMap<>();
    private final boolean ofTests;

    Origins() throws IOException {
        String file = System.getProperty(PROPERTY);
        ofTests = file != null;
        for (String line : file == null ? List.<String>of() : Files.readAllLines(Path.of(file))) {
            roles.putIfAbsent(line.substring(1), line.startsWith(PROJECT) ? Role.USER : Role.TEST);
        }
    }

    /** The role of a class's ordinary methods. Under tests a library counts as the JDK does, towards the line that called it. */
    Role of(String name, boolean ofJdk) {
        if (!ofTests) {
            return ofJdk ? Role.JDK : Role.USER;
        }
        Role known = roles.get(name);
        for (int i = 0; known == null && i < FRAMEWORKS.size(); i++) {
            known = name.contains(FRAMEWORKS.get(i)) ? Role.TEST : null;
        }
        return known == null ? Role.JDK : known;
    }
}
