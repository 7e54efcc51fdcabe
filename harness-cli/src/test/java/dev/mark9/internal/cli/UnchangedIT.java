package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.Labels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which cases a change can touch. */
class UnchangedIT extends EndToEnd {
    private static final String BENCHMARKS = """
            import java.nio.file.*;
            class B {
                static int calls;
                static Runnable callback;
                static boolean rare() { return ++calls == Integer.MIN_VALUE; }
                @Benchmark int untouched() { return Lib.stable(); }
                @Benchmark int debugOnly() { return Moved.get(); }
                @Benchmark Object sameResource() throws Exception { try (var in = Lib.class.getResourceAsStream("/same.txt")) { return in.read(); } }
                @Benchmark int direct() { return Lib.changed(); }
                @Benchmark int rarePath() { return rare() ? Lib.changed() : 0; }
                @Benchmark Object rareSubclass() { Object any = rare() ? new Changed() : this; return any.toString(); }
                @Benchmark Object rareReflection() throws Exception { return rare() ? Class.forName("Chang" + calls) : null; }
                @Benchmark Object rareResource() { return rare() ? Lib.class.getResource("/data.txt") : null; }
                @Benchmark Object rareRelative() { return rare() ? Lib.class.getResource("./data.txt") : null; }
                @Benchmark Object process() throws Exception { return new ProcessBuilder("true").start().waitFor(); }
                static class Chosen {
                    @Param({"Stable", "Changed"}) String name;
                    Object made;
                    @Setup void make() throws Exception { made = Class.forName(name).getConstructor().newInstance(); }
                    @Benchmark Object byName() { return made.toString(); }
                }
                static class Reads {
                    @Param({"resource", "beside", "optional", "listing", "nothing"}) String what;
                    @Setup void read() throws Exception {
                        Path classes = Path.of(Lib.class.getProtectionDomain().getCodeSource().getLocation().toURI());
                        switch (what) {
                            case "resource" -> Lib.class.getResourceAsStream("/da".concat("ta.txt")).close();
                            case "beside" -> Files.readString(Path.of(classes + ".conf"));
                            case "optional" -> Lib.class.getResource("/gone".concat(".txt"));
                            case "listing" -> classes.toFile().list();
                            default -> {}
                        }
                    }
                    @Benchmark void m() {}
                }
                static class Deferred {
                    Runnable later;
                    @Setup void make() { later = () -> Lib.changed(); }
                    @Benchmark void lambda() { if (rare()) later.run(); }
                }
            }""";

    private Path side(String name, int version) throws IOException {
        Path classes = cli.compile(
                name,
                BENCHMARKS,
                "class Lib { static int stable() { return Stable.get(); } static int changed() { return Changed.get(); } }",
                "public class Stable { static int get() { return 1; } }",
                "public class Changed { public String toString() { return Integer.toString(get()); } static int get() { return "
                        + version + "; } }",
                "class Moved {" + "\n".repeat(version) + "static int get() { return 1; } }");
        Files.writeString(classes.resolve("same.txt"), "same");
        Files.writeString(classes.resolve("data.txt"), "v" + version);
        Files.writeString(folder.resolve(name + ".conf"), "v" + version);
        if (version == 1) {
            Files.writeString(classes.resolve("gone.txt"), "");
        }
        return classes;
    }

    private List<String> unchanged(Object... arguments) throws Exception {
        return cli.run(Stream.concat(
                                Stream.of("compare", "--forks=1", "--max-time=50ms", NO_GATE, JSON),
                                Stream.of(arguments))
                        .toArray())
                .expect(0)
                .json()
                .get("comparisons")
                .valueStream()
                .filter(each -> each.get("unchanged").asBoolean())
                .peek(each -> assertThat(each.get("verdict").asText()).isEqualTo("same"))
                .map(each -> Labels.method(each.get("benchmark").asText())
                        + each.get("params")
                                .valueStream()
                                .map(value -> " " + value.asText())
                                .collect(Collectors.joining()))
                .toList();
    }

    @Test
    void onlyCasesThatCanReachNothingChangedAreLeftOut() throws Exception {
        assertThat(unchanged(side("old", 1), side("new", 2)))
                .containsExactlyInAnyOrder("untouched", "debugOnly", "sameResource", "byName Stable", "m nothing");
    }

    @Test
    void aLibraryThatCanLoadByNameDoesNotMakeEveryCaseTouched() throws Exception {
        String benchmarks = """
            class B {
                final com.fasterxml.jackson.databind.ObjectMapper mapper = new com.fasterxml.jackson.databind.ObjectMapper();
                @Benchmark String stable() throws Exception { return mapper.writeValueAsString(new Stable()); }
                @Benchmark String changed() throws Exception { return mapper.writeValueAsString(new Changed()); }
            }""";
        String jackson = Cli.path(Stream.of(
                        com.fasterxml.jackson.databind.ObjectMapper.class,
                        com.fasterxml.jackson.core.JsonFactory.class,
                        com.fasterxml.jackson.annotation.JsonValue.class)
                .map(Cli::jarOf)
                .toArray());
        List<Path> sides = new ArrayList<>();
        for (int version : List.of(1, 2)) {
            sides.add(cli.compile(
                    "v" + version,
                    List.of("-proc:none", "-cp", Cli.path(Cli.JAR, jackson)),
                    List.of(
                            "import dev.mark9.*; " + benchmarks,
                            "public class Stable { public int getValue() { return 1; } }",
                            "public class Changed { public int getValue() { return " + version + "; } }")));
        }

        assertThat(unchanged(sides.get(0), sides.get(1), "--cp", jackson)).containsExactly("stable");
    }

    @Test
    void otherFlagsIdenticalOperandsAndTheOptionMeasureEverything() throws Exception {
        Path older = side("old", 1);
        Path newer = side("new", 2);
        assertThat(unchanged(older, newer, "--include=untouched", "--jvm", Cli.newerJdk()))
                .hasSize(1);
        assertThat(unchanged(older, newer, "--include=untouched", "--new-jvm-arg=-Dx=1"))
                .isEmpty();
        assertThat(unchanged(older, newer, "--include=untouched", "--measure-all"))
                .isEmpty();
        assertThat(unchanged(older, older, "--include=untouched")).isEmpty();
    }
}
