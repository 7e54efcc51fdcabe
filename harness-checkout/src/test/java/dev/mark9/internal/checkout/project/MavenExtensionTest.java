package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MavenExtensionTest {
    private static final short JAVA_8 = 52;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MavenExtension.class",
                "/dev/mark9/internal/fork/notes/NoteAgent.class",
                "/dev/mark9/internal/fork/notes/TestNotes.class"
            })
    void whatRunsInTheProjectsMavenLoadsOnJava8(String file) throws IOException {
        try (InputStream in = MavenExtensionTest.class.getResourceAsStream(file)) {
            assertThat(ByteBuffer.wrap(in.readAllBytes()).getShort(6)).isEqualTo(JAVA_8);
        }
    }
}
