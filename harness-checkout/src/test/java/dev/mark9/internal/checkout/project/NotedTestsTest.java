package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.define.model.TestSuite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NotedTestsTest {
    private static String note(String argument, String... tests) {
        return String.join(
                        "\0",
                        "java=/jdk",
                        "directory=/p",
                        "classPath=",
                        "argument=" + argument,
                        "variable=A=b=c",
                        "engine=junit-jupiter",
                        String.join("\0", tests))
                + "\0";
    }

    @Test
    void jvmsThatWereStartedAlikeAreOneSuiteAndKeepTheirClassesApart() {
        List<NotedTests> suites = NotedTests.parse("project=/p\0"
                + note("-Dkey=1", "class=B", "test=B#two", "class=A", "test=A$Inner#one") + note("-Dkey=2", "class=A")
                + note("-Dkey=1", "class=C", "test=C#three") + note("-Dkey=3", "engine=none"));
        assertThat(suites).extracting(NotedTests::jvmArgs).containsExactly(List.of("-Dkey=1"), List.of("-Dkey=2"));
        assertThat(suites.get(0).environment()).isEqualTo(Map.of("A", "b=c"));
        assertThat(suites.get(0).classes())
                .containsExactly(
                        Map.entry("B", new TestSuite.Selected(1, Set.of("B#two"))),
                        Map.entry("A", new TestSuite.Selected(1, Set.of("A$Inner#one"))),
                        Map.entry("C", new TestSuite.Selected(3, Set.of("C#three"))));
    }
}
