package dev.mark9;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.WarningId;
import java.io.IOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever users can name stays for good, so a line may join the list but never leave it. */
class ReleasedApiTest {
    @Test
    void theListIsWhatUsersCanName() throws IOException {
        Stream<String> types = new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .withImportOption(location -> !location.contains("/dev/mark9/internal/"))
                        .importPackages("dev.mark9")
                        .stream()
                        .map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(ReleasedApiTest::signatures);
        Stream<String> options = Options.all().stream()
                .flatMap(option -> option.commands().stream().map(command -> command + " " + option.flag()));
        Stream<String> warnings = Arrays.stream(WarningId.values()).map(id -> "warning " + id.id());
        List<String> actual = Stream.of(types, options, warnings)
                .flatMap(lines -> lines)
                .map(line -> line.replaceAll(
                        "\\b(public|final|native|abstract|java\\.lang\\.|java\\.util\\.|dev\\.mark9\\.) ?", ""))
                .sorted()
                .toList();
        Files.write(Path.of("target/api.txt"), actual);
        assertThat(actual)
                .as("the API, which is also in target/api.txt")
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(Path.of("src/test/resources/api.txt")));
    }

    private static Stream<String> signatures(Class<?> type) {
        return Stream.of(
                        Stream.of(type.getName()),
                        Arrays.stream(type.getGenericInterfaces())
                                .map(parent -> type.getName() + " is " + parent.getTypeName()),
                        Arrays.stream(type.getDeclaredFields())
                                .filter(ReleasedApiTest::isVisible)
                                .map(field -> field.toGenericString()),
                        Stream.concat(
                                        Arrays.stream(type.getDeclaredMethods()),
                                        Arrays.stream(type.getDeclaredConstructors()))
                                .filter(ReleasedApiTest::isVisible)
                                .map(member -> member.toGenericString()))
                .flatMap(lines -> lines);
    }

    private static boolean isVisible(Member member) {
        return !member.isSynthetic()
                && (Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers()));
    }
}
