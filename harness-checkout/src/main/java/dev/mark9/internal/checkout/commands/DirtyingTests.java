package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.Builds;
import dev.mark9.internal.checkout.project.ProjectTests;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Dirty;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.tests.TestTools;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The unit tests that {@code --dirty tests} runs in a benchmark's JVM. It builds them only if that was given. */
final class DirtyingTests implements AutoCloseable {
    private final Settings settings;
    private final Console console;
    private final Workspace workspace;
    private final Optional<Builds> builds;

    DirtyingTests(Path folder, String callingTool, Settings given, Console console, Workspace workspace) {
        settings = given.with(Options.TESTS, "true").without(Options.INCLUDE).without(Options.EXCLUDE);
        this.console = console;
        this.workspace = workspace;
        builds = given.find(Options.DIRTY)
                .filter(Dirty.TESTS::equals)
                .map(any -> new Builds(folder, callingTool, settings, console, workspace));
    }

    /** A plan whose dirty cases run the suites that test their code. Those of an old side run them as they are built on its commit. */
    Plan addTo(Plan plan, Optional<String> base) {
        if (builds.isEmpty()) {
            return plan;
        }
        ProjectTests project = new ProjectTests(builds.get());
        TestTools tools = new TestTools(settings, workspace, console, () -> Double.POSITIVE_INFINITY);
        List<TestSuite> today = project.suites();
        List<TestSuite> then = base.map(project::suites).orElse(List.of());
        return plan.dirtiedBy(side -> {
            Set<String> classes = side.classPath().stream()
                    .flatMap(entry -> ClassPath.classFiles(entry).stream())
                    .collect(Collectors.toSet());
            List<Case> suites = (side.label().equals("old") ? then : today)
                    .stream()
                            .filter(suite -> suite.project().stream()
                                    .anyMatch(entry -> !Collections.disjoint(classes, ClassPath.classFiles(entry))))
                            .map(tools::wholeSuite)
                            .toList();
            if (suites.isEmpty()) {
                throw new BadInput("--dirty tests finds no unit tests of the code that the benchmarks run.");
            }
            return suites;
        });
    }

    @Override
    public void close() {
        builds.ifPresent(Builds::close);
    }
}
