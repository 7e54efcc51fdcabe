package dev.mark9.internal.commands.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

class Mark9EngineTest {
    static class Bench {
        @Benchmark
        int fine() {
            return 1;
        }

        @Benchmark
        void broken() {
            throw new IllegalStateException("broken");
        }
    }

    private static EngineTestKit.Builder kit(DiscoverySelector selector) {
        return EngineTestKit.engine(new Mark9Engine())
                .selectors(selector)
                .configurationParameter("mark9.preset", "smoke");
    }

    @Test
    void aClassThatIsMerelyScannedMeasuresNothing() {
        assertThat(kit(DiscoverySelectors.selectClass(Bench.class))
                        .execute()
                        .testEvents()
                        .count())
                .isZero();
    }

    @Test
    void aMethodThatIsAskedForRunsAlone() {
        kit(DiscoverySelectors.selectMethod(Bench.class, "fine"))
                .execute()
                .testEvents()
                .assertStatistics(tests -> tests.started(1).succeeded(1));
    }

    @Test
    void theParameterRunsAllAndABenchmarkThatThrowsFails() {
        kit(DiscoverySelectors.selectClass(Bench.class))
                .configurationParameter("mark9.run", "true")
                .execute()
                .testEvents()
                .assertStatistics(tests -> tests.succeeded(1).failed(1));
    }
}
