package dev.mark9;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.result.Report;
import dev.mark9.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API on real code. Nothing here depends on how long anything takes, unless it differs a thousandfold. */
@Tag("forks")
class ApiTest {
    private static final Mark9 BRIEF =
            Mark9.harness().maxTime(Duration.ofMillis(200)).option("no-lock", "true");
    private static final Mark9 SMOKE = BRIEF.option("preset", "smoke");

    static class Annotated {
        @Param({"1", "2"})
        int n;

        @Benchmark
        int divide() {
            return 1 / (2 - n);
        }
    }

    @Test
    void primitivesAreNotBoxedAndObjectsAreReallyMade() {
        long[] n = {1000};
        Callable<long[]> callable = () -> new long[2];
        Stream.of(
                        Task.of("int", () -> (int) ++n[0]),
                        Task.of("long", () -> ++n[0]),
                        Task.of("double", () -> ++n[0] * 0.5),
                        Task.of("void", () -> {
                            n[0]++;
                        }))
                .forEach(task -> assertThat(BRIEF.measure(task)
                                .assertAllocatesAtMost(0)
                                .bytesPerOp()
                                .orElseThrow())
                        .isLessThan(1));
        Result array = BRIEF.measure(Task.of("array", callable));
        assertThat(array.inProcess()).isTrue();
        assertThat(array.bytesPerOp().orElseThrow()).isCloseTo(32, within(0.5));
        assertThatThrownBy(() -> array.assertAllocatesAtMost(24))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("24 B", "32 B");
    }

    private static int checked(int value) throws IOException {
        if (value < 0) {
            throw new IOException("negative");
        }
        return value;
    }

    @Test
    void aLambdaOfAnyTypeMayThrowACheckedException() {
        Stream.of(
                        Task.of("int", () -> checked(1)),
                        Task.of("long", () -> (long) checked(1)),
                        Task.of("double", () -> checked(1) * 0.5),
                        Task.of("boolean", () -> checked(1) > 0),
                        Task.of("void", () -> {
                                    checked(1);
                                })
                                .beforeEachCall(() -> checked(1)))
                .forEach(task -> assertThat(SMOKE.measure(task).inProcess()).isTrue());
        assertThatThrownBy(() -> SMOKE.measure(Task.of("failing", () -> checked(-1))))
                .isInstanceOf(BenchmarkFailedException.class)
                .hasMessageContaining("java.io.IOException: negative");
    }

    @Test
    void eachTaskHasALoopClassOfItsOwn() {
        Set<Class<?>> loops = new HashSet<>();
        StackWalker walker = StackWalker.getInstance(
                Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));
        Runnable look = () -> walker.forEach(frame -> {
            if (frame.getClassName().contains("$Mark9Loop")) {
                loops.add(frame.getDeclaringClass());
            }
        });
        SMOKE.compare(Task.of("a", look), Task.of("b", look));
        assertThat(loops).hasSize(2);
    }

    @Test
    void aForkedTaskKeepsWhatItSharesWithItsSetUp() {
        int[] shared = {0};
        Result result =
                SMOKE.forked().measure(Task.of("sent", () -> 1 / shared[0]).beforeEachCall(() -> shared[0] = 1));
        assertThat(result.inProcess()).isFalse();
        assertThat(shared).containsExactly(0);
    }

    @Test
    void whatCannotTravelIsNamed() {
        Thread thread = Thread.currentThread();
        Runnable plain = () -> {};
        assertThatThrownBy(() -> SMOKE.forked().measure(Task.of("t", () -> thread.isAlive())))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("'t'", "captures a java.lang.Thread");
        assertThatThrownBy(() -> SMOKE.forked().measure(Task.of("t", plain)))
                .hasMessageContaining("its Runnable is not Serializable");
    }

    @Test
    void aFailureIsThrownWithTheWholeReport() {
        assertThatThrownBy(() -> SMOKE.smoke(Annotated.class))
                .isInstanceOfSatisfying(BenchmarkFailedException.class, e -> {
                    assertThat(e).hasMessageContainingAll("divide n=2", "ArithmeticException");
                    assertThat(e.report().orElseThrow().results())
                            .extracting(result -> result.failure().isPresent())
                            .containsExactly(false, true);
                });
        assertThat(SMOKE.option("param", "n=1")
                        .run(Annotated.class)
                        .result("divide")
                        .params())
                .containsEntry("n", "1");
        assertThatThrownBy(() -> SMOKE.run(ApiTest.class.getSuperclass())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> SMOKE.option("max-tim", "1s")).hasMessageContaining("max-time");
    }

    @Test
    void aSweepCanBeSavedAndReadAgain(@TempDir Path folder) {
        Report report = SMOKE.sweep(size -> Task.of("v1.5 fill", () -> new int[size]), 10, 20);
        report.save(folder.resolve("r.json"));
        assertThat(SMOKE.read(folder.resolve("r.json")).toString())
                .isEqualTo(report.toString())
                .containsPattern("v1.5 fill +20");
    }

    @Test
    void mark8PrintsSestoftsColumnsInAnyLocale() {
        PrintStream original = System.out;
        Locale locale = Locale.getDefault();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int[] calls = {0, 0};
        try {
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            Locale.setDefault(Locale.GERMANY);
            Mark9.systemInfo();
            Mark9.mark8("two words", "100", i -> Math.sqrt(i), 3, 0.001);
            Mark9.mark8Setup(
                    "prepared",
                    "7",
                    new Benchmarkable() {
                        @Override
                        public void setup() {
                            calls[0]++;
                        }

                        @Override
                        public double applyAsDouble(int i) {
                            return ++calls[1];
                        }
                    },
                    2,
                    0.0001);
        } finally {
            System.setOut(original);
            Locale.setDefault(locale);
        }
        String text = printed.toString(StandardCharsets.UTF_8);
        assertThat(text).startsWith("# OS:").containsOnlyOnce("# JVM:");
        assertThat(text.lines().filter(line -> !line.startsWith("#")))
                .satisfiesExactly(
                        line -> assertThat(line).matches("\"two words\" +100 +\\d+\\.\\d+ +\\d+\\.\\d+ +\\d+"),
                        line -> assertThat(line).matches("prepared +7 +\\d+\\.\\d+ +\\d+\\.\\d+ +\\d+"));
        assertThat(calls[0]).isEqualTo(calls[1]).isPositive();
    }

    @Test
    void aTestRunnersAssertionsAreWarnedOf() {
        org.junit.jupiter.api.Assumptions.assumeTrue(ApiTest.class.desiredAssertionStatus());
        assertThat(Mark9.harness()
                        .maxTime(Duration.ofMillis(100))
                        .measure(Task.of("now", System::nanoTime))
                        .warnings())
                .anyMatch(warning -> warning.message().contains("assertions are on"));
    }
}
