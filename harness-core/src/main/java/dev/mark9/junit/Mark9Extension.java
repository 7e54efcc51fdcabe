package dev.mark9.junit;

import dev.mark9.BenchmarkFailedException;
import dev.mark9.Mark9;
import dev.mark9.internal.commands.engine.Mark9Engine;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.result.Report;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests a {@link Mark9} that prints every report, publishes it as the entry {@code mark9}, and aborts the test when an
 * assertion is inconclusive. Measurements queue, but other tests may run beside them; {@link Mark9Tests} stops that too.
 */
public final class Mark9Extension implements ParameterResolver {
    /** JUnit calls this. */
    public Mark9Extension() {}

    /**
     * Calls every case of some classes once, for a {@code @TestFactory} method to return.
     *
     * @param classes with Mark9's annotations or JMH's
     * @return a test for each case, which fails if the case did
     */
    public static List<DynamicTest> smokeTests(Class<?>... classes) {
        Report report;
        try {
            report = Mark9.harness().smoke(classes);
        } catch (BenchmarkFailedException e) {
            report = e.report().orElseThrow(() -> e);
        }
        return report.results().stream()
                .map(result -> DynamicTest.dynamicTest(
                        Labels.of(Labels.brief(result.name()), result.params(), ""),
                        () -> result.failure().ifPresent(Assertions::fail)))
                .toList();
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Mark9.class;
    }

    @Override
    public Mark9 resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return Mark9.harness()
                .onReport(report -> context.publishReportEntry("mark9", report.toString()))
                .onReport(Mark9Engine::show)
                .onInconclusive(message -> Assumptions.abort("Inconclusive: " + message));
    }
}
