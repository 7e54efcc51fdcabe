package dev.mark9.internal.define.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathContentsTest {
    @TempDir
    Path folder;

    @Test
    void whatDiffersInEveryBuildIsNoResource() throws IOException {
        Files.createDirectory(folder.resolve("META-INF"));
        for (String name : List.of(
                "git.properties", "META-INF/build-info.properties", "META-INF/MANIFEST.MF", "legit.properties")) {
            Files.writeString(folder.resolve(name), "a=b");
        }

        assertThat(ClassPathContents.ofEntry(folder, List.of()).files()).containsOnlyKeys("legit.properties");
    }
}
