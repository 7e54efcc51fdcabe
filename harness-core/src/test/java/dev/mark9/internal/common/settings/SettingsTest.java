package dev.mark9.internal.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static <T> T parse(Option<T> option, String text) {
        return Settings.DEFAULTS.with(option, text).get(option);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "500ms|500",
                "0.5 s|500",
                "0,5s|500",
                ".5S|500",
                "2min|120000",
                "1 h|3600000",
                "0|0",
                "2000µs|2",
                "10\u00a0ms|10"
            })
    void durations(String text, long millis) {
        assertThat(parse(Options.WARMUP, text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2|0.02", "2%|0.02", "2 %|0.02", "0.5%|0.005", "1,5 %|0.015"})
    void percentages(String text, double share) {
        assertThat(parse(Options.THRESHOLD, text)).isEqualTo(share);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "warmup|2|ambiguous without a unit",
                "warmup|1,500ms|comma is ambiguous",
                "warmup|-1s|such as 500ms",
                "warmup|3 days|the unit",
                "max-time|0s|more than zero",
                "precision|0|percentage from",
                "confidence|0.95|from 50%",
                "forks|-1|whole number",
                "include|(|not a regular expression",
                "include|*Bench|leave the * out",
                "preset|fast|smoke, quick",
                "param|size|name=value",
                "fail-on|gc|gc-heavy"
            })
    void badValuesNameTheOptionTheValueAndTheRule(String option, String text, String rule) {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Options.named(option), text))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("--" + option, "'" + text + "'", rule);
    }

    @Test
    void anyTextIsAValueOrBadInput() {
        Random random = new Random(3);
        String alphabet = "0019.,%-+ smhnµe=\\(*\u0000";
        for (int i = 0; i < 600; i++) {
            String text = random.ints(random.nextInt(i % 20 == 0 ? 40 : 6), 0, alphabet.length())
                    .mapToObj(k -> alphabet.substring(k, k + 1))
                    .collect(Collectors.joining());
            for (Option<?> option : Options.all()) {
                Throwable thrown = catchThrowable(() -> Settings.DEFAULTS.with(option, text));
                assertThat(thrown == null || thrown instanceof BadInput)
                        .as("%s '%s': %s", option.flag(), text, thrown)
                        .isTrue();
            }
        }
    }

    @Test
    void parameterValuesMayHoldCommasAndSpaces() {
        assertThat(parse(Options.PARAM, "text=a\\,b,c d,,x=y"))
                .isEqualTo(Map.entry("text", List.of("a,b", "c d", "", "x=y")));
    }

    @Test
    void anOptionWinsOverItsPreset() {
        Settings settings = Settings.DEFAULTS.with(Options.PRECISION, "1%").with(Options.PRESET, "quick");
        assertThat(settings.get(Options.PRECISION)).isEqualTo(0.01);
        assertThat(settings.get(Options.MAX_TIME)).isEqualTo(Duration.ofMillis(2500));
    }

    @Test
    void argumentsRoundTrip() {
        List<String> arguments = List.of("--param=a=1", "--param=b=2", "--jvm-arg=-Dx=y", "--verbose");
        assertThat(Settings.parse(arguments).arguments()).isEqualTo(arguments);
    }
}
