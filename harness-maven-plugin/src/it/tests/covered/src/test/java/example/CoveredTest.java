package example;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.mark9.Mark9;
import dev.mark9.Task;
import dev.mark9.junit.Mark9Tests;
import dev.mark9.result.Result;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@Mark9Tests
class CoveredTest {
    @Test
    void theAgentIsReportedHereAndStaysOutOfForks(Mark9 mark9) {
        Mark9 brief = mark9.maxTime(Duration.ofMillis(300));
        assertTrue(warnsOfCoverage(brief.measure(Task.of("here", () -> System.nanoTime()))));
        assertFalse(warnsOfCoverage(brief.forks(1).measure(Task.of("there", CoveredTest::requireNoAgent))));
    }

    private static void requireNoAgent() {
        assertFalse(ManagementFactory.getRuntimeMXBean()
                .getInputArguments()
                .toString()
                .contains("jacoco"));
    }

    private static boolean warnsOfCoverage(Result result) {
        return result.warnings().stream()
                .anyMatch(warning ->
                        warning.id().equals("environment") && warning.message().contains("coverage"));
    }
}
