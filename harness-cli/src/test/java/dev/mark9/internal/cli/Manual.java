package dev.mark9.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs/. */
final class Manual {
    static final Path ROOT =
            Path.of(System.getProperty("basedir", "."), "..").toAbsolutePath().normalize();

    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");

    private Manual() {}

    record Snippet(String language, String code) {}

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md"),
                            docs.map(page -> "docs/" + page.getFileName())
                                    .filter(page -> page.endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    static String text(String file) throws IOException {
        return Files.readString(ROOT.resolve(file));
    }

    /** What a link may name in a page: its headings, as GitHub spells them. */
    static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replace(' ', '-'))
                .toList();
    }

    static List<Snippet> snippets(String page) throws IOException {
        return FENCED.matcher(text(page))
                .results()
                .map(match -> new Snippet(match.group(1), match.group(2)))
                .toList();
    }

    /** All the files with such an ending in the sample projects that the plugins' tests build, with this release's version. */
    static String sampleProjects(String ending) throws IOException {
        String version = Cli.find("(?<=<version>)[^<]+", text("pom.xml")).orElseThrow();
        StringBuilder all = new StringBuilder();
        for (String plugin : List.of("maven", "gradle")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve("harness-" + plugin + "-plugin/src/it"))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(ending)).toList()) {
                    all.append(Files.readString(file).replaceAll("@(project\\.)?version@", version));
                }
            }
        }
        return all.toString();
    }
}
