package dev.mark9.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.Mark9;
import dev.mark9.Task;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

@Tag("forks")
class Mark9ExtensionTest {
    private static final AtomicInteger RUNNING = new AtomicInteger();

    static class Mixed {
        @Benchmark
        void fine() {}

        @Benchmark
        void broken() {
            throw new IllegalStateException("planted");
        }
    }

    /** Run only by the test below. */
    @Mark9Tests
    static class Measuring {
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void alone(int unused, Mark9 mark9) {
            assertThat(RUNNING.incrementAndGet()).isOne();
            mark9.option("preset", "smoke").measure(Task.of("nothing", () -> {}));
            RUNNING.decrementAndGet();
        }

        @Test
        void undecided(Mark9 mark9) {
            mark9.option("preset", "smoke")
                    .compare(Task.of("a", () -> 1), Task.of("b", () -> 2))
                    .assertNotSlower();
        }

        @TestFactory
        List<DynamicTest> smoke() {
            return Mark9Extension.smokeTests(Mixed.class);
        }
    }

    @Test
    void itPublishesAbortsAndKeepsTestsApart() {
        EngineExecutionResults results = EngineTestKit.engine("junit-jupiter")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
                .configurationParameter("junit.jupiter.execution.parallel.mode.default", "concurrent")
                .selectors(DiscoverySelectors.selectClass(Measuring.class))
                .execute();
        results.testEvents()
                .assertStatistics(
                        counts -> counts.succeeded(3).aborted(1).failed(1).reportingEntryPublished(3));
        assertThat(results.testEvents().failed().list().get(0).toString()).contains("Mixed.broken", "planted");
    }
}
