package dev.mark9.internal.common.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.output.store.ResultFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String SECRET = "Zq81-made-up";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --jvm-arg=-Ddb.password=%s | --jvm-arg=-Ddb.password=
            --jvm-arg=-Dinnocent=%s | --jvm-arg=-Dinnocent=
            --old-jvm-arg=-Durl=jdbc:db://me:%s@host/db?a=b | --old-jvm-arg=-Durl=
            --new-jvm-arg=-javaagent:apm.jar=key=%s | --new-jvm-arg=-javaagent:apm.jar=
            --jvm-arg=-XX:OnError=notify %s | --jvm-arg=-XX:OnError=
            --build-arg=-Ptoken=%s | --build-arg=-Ptoken=
            --build-arg=token=%s | --build-arg=token=
            --build-arg=%s | --build-arg=
            --build-arg=-Uhttps://me:%s@host | --build-arg=
            --build-command=TOKEN=%s make | --build-command=
            --jmh-override=Fork.jvmArgsAppend=-Dpw=%s | --jmh-override=Fork.jvmArgsAppend=-Dpw=
            """)
    void aValueIsMaskedItsNameStaysAndTwoValuesStillDiffer(String form, String name) {
        List<String> masked = Options.masked(List.of(form.formatted(SECRET), form.formatted("other")));

        assertThat(masked)
                .doesNotHaveDuplicates()
                .allSatisfy(each -> assertThat(each).matches(Pattern.quote(name) + "\\*{3}\\w{4}"));
        assertThat(Options.masked(masked)).isEqualTo(masked);
        assertThat(Settings.parse(masked).arguments()).allMatch(Secrets::isMasked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmx1g",
                "-ea",
                "-XX:+UseZGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:MaxRAMPercentage=75.5",
                "-Pfast",
                "-Dflag",
                "-Dflag=true",
                "-Dsize=1000",
                "-Dfile.encoding=UTF-8",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "java.base/java.lang=ALL-UNNAMED",
                "-javaagent:/lib/agent.jar"
            })
    void whatCannotBeSecretStays(String argument) {
        assertThat(Secrets.inArgument(argument)).isEqualTo(argument);
    }

    @Test
    void aNumberCanBeSecret() {
        assertThat(Secrets.inArgument("-Dcode=493817")).doesNotContain("493817");
    }

    @Test
    void whatAProcessWasGivenIsMaskedInWhatItSays(@TempDir Path folder) {
        ProcessBuilder process = new ProcessBuilder();
        process.environment().put("SET_BY_THE_BUILD", "from.the+pom");

        String said = Secrets.inOutputOf(
                        process, List.of("-Dany=" + SECRET, "-Dpw=s3cr", "-Dprofile=test", "-Dbasedir=" + folder))
                .apply("test in " + folder + " refused '" + SECRET + "', s3cr and from.the+pom");

        assertThat(said)
                .matches(Pattern.quote("test in " + folder) + " refused '\\*{3}\\w{4}', \\*{3}\\w{4} and \\*{3}\\w{4}");
    }

    @Test
    void anOlderFileIsMaskedAsItIsRead(@TempDir Path folder) throws IOException {
        String old = Files.readString(Path.of("src/test/resources/formats/v1-7529d05-run.json"))
                .replace("\"jvmArgs\" : [ ]", "\"jvmArgs\" : [ \"-Dpw=" + SECRET + "\" ]")
                .replace("\"--forks=3\"", "\"--jvm-arg=-Dpw=" + SECRET + "\"")
                .replace("\"settings\" : {", "\"settings\" : { \"jvmArg\" : [ \"-Dpw=" + SECRET + "\" ],");
        RunData run = ResultFiles.read(Files.writeString(folder.resolve("old.json"), old));

        assertThat(run.environment().jvm().jvmArgs()).containsExactly(Secrets.inArgument("-Dpw=" + SECRET));
        assertThat(run.toString()).doesNotContain(SECRET);
    }
}
