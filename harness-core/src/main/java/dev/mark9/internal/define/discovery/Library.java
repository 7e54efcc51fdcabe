package dev.mark9.internal.define.discovery;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A dependency, as the name of its jar gives it. */
public record Library(String name, String version) {
    private static final Pattern JAR = Pattern.compile("(.+?)-(v?\\d[^/]*)\\.jar");

    private static Optional<Library> of(ClassPathContents.@Nullable Entry entry) {
        return Optional.ofNullable(entry).flatMap(each -> in(each.origin()));
    }

    /** Empty unless the file is a jar with a version in its name. */
    public static Optional<Library> in(Path file) {
        return Optional.of(JAR.matcher(String.valueOf(file.getFileName())))
                .filter(Matcher::matches)
                .map(name -> new Library(name.group(1), name.group(2)));
    }

    private static Map<String, String> versions(ClassPathContents contents) {
        return contents.files().values().stream()
                .collect(Collectors.toMap(ClassPathContents.Entry::origin, each -> each, (first, again) -> first))
                .values()
                .stream()
                .flatMap(entry -> of(entry).stream())
                .collect(Collectors.toMap(
                        Library::name, Library::version, BinaryOperator.<String>maxBy(Comparator.naturalOrder())));
    }

    /**
     * Says of a file that differs between two class paths which change of a dependency has brought that about, in words such as
     * {@code jsoup 1.12.2 to 1.15.3}. A jar that has the same version on both is taken for the project's own.
     */
    public static Function<String, Optional<String>> changes(ClassPathContents older, ClassPathContents newer) {
        Map<String, String> before = versions(older);
        Map<String, String> after = versions(newer);
        return file -> of(newer.files().getOrDefault(file, older.files().get(file)))
                .map(Library::name)
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                // Classes that have moved between a jar and the project's folder are the project's.
                .filter(name -> !older.files().containsKey(file)
                        || of(older.files().get(file)).isPresent())
                .map(name -> name + " "
                        + (!before.containsKey(name)
                                ? after.get(name) + ", added"
                                : !after.containsKey(name)
                                        ? before.get(name) + ", removed"
                                        : before.get(name) + " to " + after.get(name)));
    }
}
