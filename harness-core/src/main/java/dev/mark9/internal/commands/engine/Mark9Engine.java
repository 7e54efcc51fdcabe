package dev.mark9.internal.commands.engine;

import dev.mark9.Mark9;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.result.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * Lets an IDE or a build run a benchmark as a test. A benchmark takes seconds, so one is found only if it is asked for: by its method, by a filter that
 * names it, or with the parameter {@value #RUN}. Any option of {@code run} is a parameter too, such as {@code mark9.maxTime}.
 */
public final class Mark9Engine implements TestEngine {
    private static final String PREFIX = "mark9.";
    private static final String RUN = PREFIX + "run";

    @Override
    public String getId() {
        return "mark9";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        boolean all = request.getConfigurationParameters().getBoolean(RUN).orElse(false);
        List<PostDiscoveryFilter> filters =
                request instanceof LauncherDiscoveryRequest launched ? launched.getPostDiscoveryFilters() : List.of();
        Stream<BenchmarkTest> byMethod = request.getSelectorsByType(MethodSelector.class).stream()
                .flatMap(selector -> in(selector::getJavaClass, id)
                        .filter(test -> test.method.getName().equals(selector.getMethodName())));
        Stream<BenchmarkTest> byId = request.getSelectorsByType(UniqueIdSelector.class).stream()
                .map(UniqueIdSelector::getUniqueId)
                .filter(wanted -> wanted.hasPrefix(id)
                        && wanted.getSegments().size() > id.getSegments().size())
                .flatMap(
                        wanted -> ReflectionSupport.tryToLoadClass(wanted.getSegments()
                                        .get(id.getSegments().size())
                                        .getValue())
                                .toOptional()
                                .stream()
                                .flatMap(type -> BenchmarkTest.in(type, id))
                                .filter(test -> test.getUniqueId().hasPrefix(wanted)));
        Stream<BenchmarkTest> byClass = request.getSelectorsByType(ClassSelector.class).stream()
                .filter(any -> all || !filters.isEmpty())
                .flatMap(selector -> in(selector::getJavaClass, id))
                .filter(test -> all || test.isNamedBy(filters));
        EngineDescriptor engine = new EngineDescriptor(id, "Mark9");
        Map<Class<?>, TestDescriptor> classes = new LinkedHashMap<>();
        Stream.of(byMethod, byId, byClass)
                .flatMap(tests -> tests)
                .forEach(test -> classes.computeIfAbsent(test.type, type -> test.container())
                        .addChild(test));
        classes.values().forEach(engine::addChild);
        return engine;
    }

    /** A class that cannot be loaded is for another engine to complain of. */
    private static Stream<BenchmarkTest> in(Supplier<Class<?>> type, UniqueId id) {
        try {
            return BenchmarkTest.in(type.get(), id);
        } catch (JUnitException | LinkageError e) {
            return Stream.empty();
        }
    }

    @Override
    public void execute(ExecutionRequest request) {
        execute(request.getRootTestDescriptor(), request);
    }

    private static void execute(TestDescriptor descriptor, ExecutionRequest request) {
        request.getEngineExecutionListener().executionStarted(descriptor);
        TestExecutionResult result = TestExecutionResult.successful();
        try {
            if (descriptor instanceof BenchmarkTest test) {
                harness(request.getConfigurationParameters())
                        .option(Options.INCLUDE.name(), "^" + Pattern.quote(test.benchmark()) + "$")
                        .onReport(Mark9Engine::show)
                        .run(test.type);
            }
        } catch (RuntimeException e) {
            result = TestExecutionResult.failed(e);
        }
        descriptor.getChildren().forEach(child -> execute(child, request));
        request.getEngineExecutionListener().executionFinished(descriptor, result);
    }

    private static Mark9 harness(ConfigurationParameters parameters) {
        Mark9 harness = Mark9.harness();
        for (Option<?> option : Options.all()) {
            Optional<String> value = parameters.get(PREFIX + option.camelName());
            if (value.isPresent() && option.equals(Options.INCLUDE)) {
                throw new BadInput(
                        "Choose benchmarks as you choose tests, and leave " + PREFIX + option.camelName() + " out.");
            }
            harness = value.isPresent() ? harness.option(option.name(), value.get()) : harness;
        }
        return harness;
    }

    /** Surefire and Gradle drop a test's report entries, and show what it prints. */
    public static void show(Report report) {
        System.out.println(report);
    }
}
