package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.ProjectTests;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.tests.InputSearch;
import dev.mark9.internal.measure.tests.TestCounter;
import dev.mark9.internal.measure.tests.TestTools;
import dev.mark9.internal.output.report.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** What {@code list}, {@code run}, {@code count} and {@code grow} make of a project's unit tests. */
record TestCommands(ProjectTests project, Settings settings, Console console, Workspace workspace) {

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
        } else if (command == Command.COMPARE || command == Command.COUNT || command == Command.GROW) {
            Reports.checkUntimed(settings.get(Options.FORMAT));
        }
    }

    static BadInput noTests(Settings settings) {
        return new BadInput(
                settings.has(Options.INCLUDE) || settings.has(Options.EXCLUDE)
                        ? "No test passes the filters. 'mark9 list --tests' without them shows those that there are."
                        : "The JUnit Platform found no test that the build would run.");
    }

    private List<TestCounter.Test> all(Function<TestCounter, List<TestCounter.Test>> way) {
        TestTools tools = new TestTools(settings, workspace, console, () -> Double.POSITIVE_INFINITY);
        List<TestCounter.Test> tests = project.suites().stream()
                .flatMap(suite -> way.apply(new TestCounter(tools, suite)).stream())
                .toList();
        if (tests.isEmpty()) {
            throw noTests(settings);
        }
        return tests;
    }

    /** Each test as a benchmark. Only those that are to be measured need counting first. */
    Plan plan(Command command) {
        TestLabels labels = new TestLabels();
        List<TestCounter.Test> tests = all(counter ->
                command == Command.LIST || settings.isSmoke() ? counter.list(labels) : counter.count(labels, true));
        List<ComparisonGroup> groups = new ArrayList<>();
        for (TestCounter.Test test : tests) {
            Failure failure = test.failure();
            // A test that fails is measured all the same, so that its failure is in the result.
            if (failure != null && test.name().endsWith(TestProtocol.SETUP)) {
                console.say(Labels.visible(
                        "The tests of " + Labels.owner(test.name()) + " are left out: " + failure.cause() + "."));
            } else {
                groups.add(new ComparisonGroup(List.of(test.asCase())));
            }
        }
        if (groups.isEmpty()) {
            throw noTests(settings);
        }
        List<String> whole = tests.stream()
                .filter(test -> command != Command.LIST
                        && !settings.isSmoke()
                        && test.failure() == null
                        && (test.work() == null || test.work().bytecodes() == 0))
                .map(test -> Labels.brief(test.name()))
                .toList();
        return Plan.of(groups)
                .limitedBy(Coverage.of(
                        whole.isEmpty()
                                ? List.of()
                                : List.of(
                                        "These are timed whole, since they run none of the project's code or are too slow for counting: "
                                                + Differences.some(whole) + ".")));
    }

    RunData count(RunInfo info) {
        TestLabels labels = new TestLabels();
        List<ComparisonGroup> groups = new ArrayList<>();
        List<Event.Surveyed> counts = new ArrayList<>();
        for (TestCounter.Test test : all(counter -> counter.count(labels, false))) {
            CaseId id = test.asCase().key();
            Failure failure = test.failure();
            counts.add(new Event.Surveyed(
                    groups.size(),
                    null,
                    failure == null
                            ? new Counted(
                                    id, Objects.requireNonNull(test.work()).pruned(Work.KEPT), null, null, 0)
                            : Counted.not(id, failure.cause(), 0, new Counted.Failed(0, failure, false))));
            groups.add(new ComparisonGroup(List.of(test.asCase())));
        }
        return new Pipeline(settings.with(Options.WORK_ONLY, "true"), console, new HashMap<>())
                .run(
                        Plan.of(groups),
                        info,
                        new Pipeline.Precounted(List.of(), counts, List.of(), List.of(), soFar -> List.of()));
    }

    /** Searches for inputs on which the project's work grows faster than they do. */
    RunData grow(RunInfo info) {
        TestTools tools = new TestTools(settings, workspace, console, () -> Double.POSITIVE_INFINITY);
        TestLabels labels = new TestLabels();
        List<TestSuite> suites = project.suites();
        List<InputSearch.Seeds> seeds = suites.stream()
                .map(suite -> new TestCounter(tools, suite).seeds(labels))
                .toList();
        if (seeds.stream().allMatch(suite -> suite.tests().isEmpty())) {
            throw noTests(settings);
        }
        Plan plan = new Plan(
                List.of(),
                List.of(new ComparisonGroup(List.of(tools.cases.untimed("", tools.cases.side("", suites.get(0)))))),
                List.of(),
                List.of(),
                Map.of(),
                Differences.NONE,
                Coverage.NONE,
                List.of());
        RunData empty = new Pipeline(settings.with(Options.WORK_ONLY, "true"), console, new HashMap<>())
                .run(
                        plan,
                        info,
                        new Pipeline.Precounted(List.of(), List.of(), List.of(), List.of(), soFar -> List.of()));
        InputSearch search = new InputSearch(settings, console);
        console.measured(() -> search.addTo(empty).unfinished());
        search.run(seeds, () -> Double.POSITIVE_INFINITY);
        return search.addTo(empty);
    }
}
