package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.fork.platform.TestProtocol;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a build's choice of tests, in the patterns of Surefire and of Gradle. */
record TestFilters(TestSuite suite) {
    /** The classes that may hold tests, in the order of their names. */
    List<String> classes() {
        List<String> includes = patterns("includeClasses");
        // One with a method's name in it leaves out only that method.
        List<String> excludes = patterns("excludeClasses").stream()
                .filter(pattern -> !pattern.contains("#"))
                .toList();
        return suite.tests().stream()
                .flatMap(folder -> ClassPath.classFiles(folder).stream())
                .filter(file -> !file.matches(".*\\$\\d.*"))
                .filter(file -> includes.isEmpty() || includes.stream().anyMatch(pattern -> matches(pattern, file)))
                .filter(file -> excludes.stream().noneMatch(pattern -> matches(pattern, file)))
                .map(ClassPathContents::describe)
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> patterns(String key) {
        return suite.option(key).stream()
                .flatMap(text -> text.startsWith("%regex[") ? Stream.of(text) : Stream.of(text.split(",", -1)))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .toList();
    }

    private static boolean matches(String pattern, String file) {
        if (pattern.startsWith("%regex[")) {
            return file.matches(
                    pattern.substring("%regex[".length(), pattern.length() - 1).replaceFirst("#.*", ""));
        }
        String path = pattern.replaceFirst("#.*", "")
                .replaceFirst("\\.(java|kt|groovy|class|\\*)$", "")
                .replace('.', '/');
        return file.matches("(.*/)?" + wildcards(path.endsWith("/") ? path + "**" : path, "[^/]") + "\\.class");
    }

    /** A regular expression in which one star stands for any number of these characters, and two for any folders. */
    private static String wildcards(String pattern, String character) {
        return Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?|[^*?]+")
                .matcher(pattern)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "**/" -> "(.*/)?";
                            case "**" -> ".*";
                            case "*" -> character + "*";
                            case "?" -> character;
                            default -> Pattern.quote(part.group());
                        }));
    }

    /** The runner's entries for the rest of that choice, and for the user's. */
    List<String> entries(Settings settings) {
        List<String> entries = new ArrayList<>();
        Stream.of(
                        TestProtocol.INCLUDE_TAGS,
                        TestProtocol.EXCLUDE_TAGS,
                        TestProtocol.INCLUDE_ENGINE,
                        TestProtocol.EXCLUDE_ENGINE)
                .forEach(key -> patterns(key).forEach(value -> entries.add(key + "=" + value)));
        for (List<String> any : List.of(settings.texts(Options.INCLUDE), names(patterns("includeTests").stream()))) {
            if (!any.isEmpty()) {
                entries.add(TestProtocol.REQUIRE + "=" + any.stream().collect(Collectors.joining(")|(?:", "(?:", ")")));
            }
        }
        Stream<String> methods = patterns("excludeClasses").stream()
                .filter(pattern -> pattern.contains("#"))
                .map(pattern -> pattern.replaceFirst(".*/", "").replaceFirst("(\\.java)?#", "."));
        Stream.concat(
                        settings.texts(Options.EXCLUDE).stream(),
                        names(Stream.concat(patterns("excludeTests").stream(), methods)).stream())
                .forEach(regex -> entries.add(TestProtocol.EXCLUDE + "=" + regex));
        return entries;
    }

    /** A pattern names a package, a class or a method, and may leave the package out. */
    private static List<String> names(Stream<String> patterns) {
        return patterns.map(pattern -> "(^|\\.)" + wildcards(pattern.replace('$', '.'), ".") + "(\\.|$)")
                .toList();
    }
}
