package dev.mark9.internal.measure.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Await;
import dev.mark9.Benchmark;
import dev.mark9.Blackhole;
import dev.mark9.Level;
import dev.mark9.Setup;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.fork.worker.Corrections;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuspectsTest {
    /** Each wrong benchmark's name begins with its pitfall. */
    @SuppressWarnings({"ReturnValueIgnored", "UnusedVariable", "CheckReturnValue"})
    static class Mixed {
        static final long FINAL = Long.getLong("absent", 5);

        double x = 2;
        int[] numbers = {3, 1, 2};
        List<Integer> list = new ArrayList<>();

        @Benchmark
        double unusedResultPopped() {
            Math.log(x);
            return Math.sqrt(x);
        }

        @Benchmark
        void unusedResultStored() {
            double product = x * x;
        }

        @Benchmark
        void unusedResultOfNew() {
            new StringBuilder(numbers.length);
        }

        @Benchmark
        void unusedResultSummed() {
            long sum = 0;
            for (int each : numbers) {
                sum += Integer.bitCount(each);
            }
        }

        @Benchmark
        double constantInputInlined() {
            return Math.log(Math.PI);
        }

        @Benchmark
        long constantInputFinal() {
            return FINAL * 31;
        }

        @Benchmark
        int constantInputText() {
            return "text".indexOf('x');
        }

        @Benchmark
        double mergedLoopInvariant() {
            double sum = 0;
            for (int i = 0; i < 10; i++) {
                sum += x * x;
            }
            return sum;
        }

        @Benchmark
        int mergedLoopOverwritten() {
            int last = 0;
            for (int each : numbers) {
                last = Integer.reverse(each);
            }
            return last;
        }

        @Benchmark
        boolean growingState() {
            return list.add(numbers.length);
        }

        @Benchmark
        void sortedState() {
            Arrays.sort(numbers);
        }

        @Benchmark
        Future<Double> unawaited() {
            return CompletableFuture.completedFuture(x);
        }

        @Benchmark
        @Await
        Future<Double> rightAwaited() {
            return CompletableFuture.completedFuture(x);
        }

        @Benchmark
        void rightConsumed(Blackhole sink) {
            for (int each : numbers) {
                sink.consume(Integer.reverse(each));
            }
            Blackhole.consumeCpu(10);
        }

        @Benchmark
        long rightArraySum() {
            long sum = 0;
            for (int each : numbers) {
                sum += each;
            }
            return sum;
        }

        @Benchmark
        long rightListSum() {
            long sum = 0;
            for (int each : list) {
                sum += each;
            }
            return sum;
        }

        @Benchmark
        String rightLookup() {
            return System.getProperty("user.dir");
        }

        @Benchmark
        int rightUndone() {
            list.add(1);
            return list.remove(0);
        }

        @Benchmark
        int[] rightSortedCopy() {
            int[] copy = numbers.clone();
            Arrays.sort(copy);
            return copy;
        }

        @Benchmark
        String rightBuilder() {
            StringBuilder text = new StringBuilder();
            text.append(x);
            return text.toString();
        }
    }

    static class Prepared {
        @Setup(Level.CALL)
        void prepare() {}

        @Benchmark
        void callFixture() {}
    }

    static class Repeating {
        String text = "some text";
        int next;

        @Benchmark
        String same() {
            return text.trim();
        }

        @Benchmark
        String byIndex(int call) {
            return text.substring(call % 4);
        }

        @Benchmark
        String byField() {
            return text.substring(next++ % 4);
        }
    }

    @Test
    void onlyABenchmarkThatCannotVaryItsInputIsSuspectedOfThat() {
        assertThat(Suspects.in(TestClasses.plan(Repeating.class)))
                .singleElement()
                .satisfies(some -> {
                    assertThat(some.pitfall()).isEqualTo(Pitfall.SAME_INPUT);
                    assertThat(some.all())
                            .singleElement()
                            .extracting(Suspect::observation)
                            .asString()
                            .endsWith("has the same text in every call");
                });
    }

    @Test
    void aShuffleKeepsTheElementsAndLeavesWhatIsInOrder() {
        int[] sorted = {1, 2, 3};
        int[] mixed = {3, 1, 4, 1, 5, 9, 2, 6};
        List<int[]> shuffles =
                Stream.generate(() -> (int[]) Corrections.vary(mixed)).limit(20).toList();
        assertThat(shuffles).allSatisfy(each -> assertThat(each).containsExactlyInAnyOrder(mixed));
        assertThat(shuffles.stream().map(Arrays::toString).distinct()).hasSizeGreaterThan(10);
        assertThat(Corrections.vary(sorted)).isSameAs(sorted);
    }

    /** Without the pitfall that nearly all have. */
    private static List<Suspects> specific(Class<?> type) {
        return Suspects.in(TestClasses.plan(type)).stream()
                .filter(some -> some.pitfall() != Pitfall.SAME_INPUT)
                .toList();
    }

    private static List<String> found(Class<?> type) {
        return specific(type).stream()
                .flatMap(some -> some.all().stream()
                        .map(each -> Parsers.spell(some.pitfall()).replace("-", "") + " "
                                + Labels.method(each.original().definition().name())))
                .toList();
    }

    @Test
    void eachWrongBenchmarkIsSuspectedOfItsOwnPitfallAndNoRightOneOfAny() {
        assertThat(found(Mixed.class)).hasSize(12).allMatch(line -> line.matches("(?i)(\\w+) \\1.*"));
        assertThat(found(Prepared.class)).containsExactly("callfixture callFixture");
        assertThat(Suspects.in(TestClasses.plan(Mixed.class))
                        .get(0)
                        .all()
                        .get(0)
                        .observation())
                .matches("line \\d+ drops the result of Math.log");
    }

    @Test
    void aCorrectedCopyPassesTheVerifierAndComputesTheSame(@TempDir Path folder) throws Exception {
        for (Suspects some : specific(Mixed.class)) {
            Path copy = folder.resolve(some.pitfall().name());
            some.correct(copy);
            URL[] path = {
                copy.toUri().toURL(),
                TestClasses.source().targets().get(0).toUri().toURL(),
                Blackhole.class.getProtectionDomain().getCodeSource().getLocation()
            };
            try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
                for (Suspect suspect : some.all()) {
                    String name = Labels.method(suspect.original().definition().name());
                    assertThat(call(loader.loadClass(Mixed.class.getName()), name))
                            .isEqualTo(call(Mixed.class, name));
                }
            }
        }
    }

    private static Object call(Class<?> type, String name) throws Exception {
        Constructor<?> constructor = type.getDeclaredConstructor();
        Method method = type.getDeclaredMethod(name);
        AccessibleObject.setAccessible(new AccessibleObject[] {constructor, method}, true);
        Object result = method.invoke(constructor.newInstance());
        return result instanceof Future<?> future ? future.get() : result;
    }
}
