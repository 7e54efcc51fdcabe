package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.ProjectTests;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.tests.TestCounter;
import dev.mark9.internal.output.report.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;

/** What {@code list}, {@code run} and {@code count} make of a project's unit tests. */
record TestCommands(ProjectTests project, Settings settings, Console console, Workspace workspace) {
    /** A result file keeps the methods that have this share of the work. */
    private static final double KEPT = 0.01;

    /**
     * Makes sure, before anything is built, that the options can work with tests.
     *
     * @throws BadInput if not
     */
    static void check(Settings settings, Command command) {
        String unfit = "cannot be used with --tests. Leave it out.";
        settings.refuse(Trait.NOT_FOR_TESTS, unfit);
        if (command == Command.COMPARE && settings.has(Options.RESUME)) {
            throw new BadInput(Options.RESUME.flag() + " " + unfit);
        } else if (settings.isInProcess() || (settings.isSmoke() && command != Command.RUN)) {
            throw new BadInput("--tests needs forks that count, and "
                    + (settings.isSmoke() ? "--preset smoke" : "--forks 0") + " has none. Leave it out.");
        } else if (command == Command.COMPARE || command == Command.COUNT) {
            Reports.checkUntimed(settings.get(Options.FORMAT));
        }
    }

    static BadInput noTests(Settings settings) {
        return new BadInput(
                settings.has(Options.INCLUDE) || settings.has(Options.EXCLUDE)
                        ? "No test passes the filters. 'mark9 list --tests' without them shows those that there are."
                        : "The JUnit Platform found no test that the build would run.");
    }

    private TestCounter counter() {
        return new TestCounter(settings, workspace, console, () -> Double.POSITIVE_INFINITY);
    }

    /** Each test as a benchmark. */
    Plan plan() {
        TestCounter counter = counter();
        List<ComparisonGroup> groups = new ArrayList<>();
        for (TestSuite suite : project.suites()) {
            Side side = counter.cases().side("", suite);
            for (TestCounter.Test test : counter.list(suite)) {
                Failure failure = test.failure();
                if (failure == null) {
                    groups.add(new ComparisonGroup(List.of(counter.cases().of(test.name(), test.className(), side))));
                } else {
                    console.say(Labels.visible(
                            "The tests of " + test.className() + " are left out: " + failure.cause() + "."));
                }
            }
        }
        if (groups.isEmpty()) {
            throw noTests(settings);
        }
        return Plan.of(groups);
    }

    RunData count(RunInfo info) {
        TestCounter counter = counter();
        List<ComparisonGroup> groups = new ArrayList<>();
        List<Event.Surveyed> counts = new ArrayList<>();
        for (TestSuite suite : project.suites()) {
            Side side = counter.cases().side("", suite);
            for (TestCounter.Test test : counter.count(suite)) {
                Case subject = counter.cases().of(test.name(), test.className(), side);
                Failure failure = test.failure();
                counts.add(new Event.Surveyed(
                        groups.size(),
                        null,
                        failure == null
                                ? new Counted(
                                        subject.key(),
                                        Objects.requireNonNull(test.work()).pruned(KEPT),
                                        null,
                                        null,
                                        0)
                                : Counted.not(
                                        subject.key(), failure.cause(), 0, new Counted.Failed(0, failure, false))));
                groups.add(new ComparisonGroup(List.of(subject)));
            }
        }
        if (groups.isEmpty()) {
            throw noTests(settings);
        }
        return new Pipeline(settings.with(Options.WORK_ONLY, "true"), console, new HashMap<>())
                .run(Plan.of(groups), info, new Pipeline.Precounted(List.of(), counts, List.of(), List.of()));
    }
}
