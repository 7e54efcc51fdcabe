package dev.mark9.internal.measure.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.TestSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestFiltersTest {
    @TempDir
    Path folder;

    private TestFilters filters(String... options) throws IOException {
        for (String name : List.of(
                "a/FooTest", "a/FooTest$Inner", "a/FooTest$1", "a/TestBar", "a/Helper", "a/slow/BigTest", "RootTest")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name + ".class"), new byte[0]);
        }
        return new TestFilters(new TestSuite(
                "", folder, folder, List.of(folder), List.of(folder), List.of(), List.of(), List.of(options)));
    }

    @Test
    void classesAreChosenAsTheBuildsChooseThem() throws IOException {
        assertThat(filters("includeClasses=**/Test*,**/*Test", "excludeClasses=**/*$*")
                        .classes())
                .containsExactly("RootTest", "a.FooTest", "a.TestBar", "a.slow.BigTest");
        assertThat(filters("includeClasses=*Test.java", "excludeClasses=a/slow/**", "excludeClasses=RootTest#one")
                        .classes())
                .containsExactly("RootTest", "a.FooTest");
        assertThat(filters("includeClasses=a.slow.*Test", "includeClasses=%regex[.*He{1,2}lper.class]")
                        .classes())
                .containsExactly("a.Helper", "a.slow.BigTest");
        assertThat(filters().classes()).contains("a.FooTest$Inner", "a.Helper").doesNotContain("a.FooTest$1");
    }

    @Test
    void aPatternForNamesMatchesWholeParts() throws IOException {
        List<String> entries = filters(
                        "excludeTests=*.slow.*",
                        "excludeTests=FooTest.one",
                        "excludeClasses=**/RootTest#two",
                        "excludeTags=")
                .entries(Settings.DEFAULTS);

        assertThat(Stream.of(
                                "a.slow.BigTest.m",
                                "a.FooTest.one",
                                "a.FooTest.oneMore",
                                "a.MyFooTest.one",
                                "RootTest.two",
                                "RootTest.one")
                        .filter(name -> entries.stream()
                                .noneMatch(entry -> Pattern.compile(entry.substring("exclude=".length()))
                                        .matcher(name)
                                        .find())))
                .containsExactly("a.FooTest.oneMore", "a.MyFooTest.one", "RootTest.one");
    }
}
