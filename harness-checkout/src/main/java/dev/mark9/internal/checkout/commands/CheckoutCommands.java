package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.BuildFailed;
import dev.mark9.internal.checkout.project.Builds;
import dev.mark9.internal.checkout.project.Git;
import dev.mark9.internal.checkout.project.Project;
import dev.mark9.internal.checkout.project.ProjectTests;
import dev.mark9.internal.checkout.project.SourceLines;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.commands.app.Outputs;
import dev.mark9.internal.commands.app.PlanValidator;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.define.plan.SourcePair;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The commands that build a git checkout. */
public final class CheckoutCommands {
    /** A line of a commit's message that gives {@code --accept}. It lapses once that commit is in the base. */
    private static final String ACCEPT_TRAILER = "Mark9-Accept";

    private final Commands commands;
    private final Settings settings;
    private final Console console;
    private final Outputs outputs;

    public CheckoutCommands(Commands commands) {
        this.commands = commands;
        settings = commands.settings();
        console = commands.console();
        outputs = commands.outputs();
    }

    /** Lists, runs, counts or checks the benchmarks of the checkout around a folder, or its tests. */
    public Outcome perform(Command command, Path folder) {
        outputs.check(List.of());
        if (settings.get(Options.TESTS)) {
            TestCommands.check(settings, command);
        }
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, "", settings, console, workspace)) {
            if (!settings.get(Options.TESTS)) {
                try (DirtyingTests dirtying = new DirtyingTests(folder, "", settings, console, workspace)) {
                    return commands.perform(
                            command, dirtying.addTo(new Project(builds, settings).plan(), Optional.empty()), List.of());
                }
            }
            TestCommands tests = new TestCommands(new ProjectTests(builds), settings, console, workspace);
            return command == Command.COUNT
                    ? commands.publish(tests.count(RunInfoFactory.of(command, List.of(), settings)))
                    : commands.perform(command, tests.plan(command), List.of());
        }
    }

    /**
     * Compares the work tree around a folder with its merge base with {@code --base}, or else with its last commit.
     *
     * @param callingTool the command that starts the Maven or Gradle whose plugin is calling; empty on the command line
     */
    public Outcome compare(Path folder, String callingTool) {
        Git git = Git.around(folder);
        Settings accepting = settings;
        for (String value : git.trailers(
                ACCEPT_TRAILER, git.mergeBase(settings.find(Options.BASE).orElse("HEAD"), "HEAD"), "HEAD")) {
            try {
                accepting = accepting.with(Options.ACCEPT, value);
            } catch (BadInput e) {
                throw new BadInput("A commit's trailer " + ACCEPT_TRAILER + " is wrong. " + e.getMessage(), e);
            }
        }
        return new CheckoutCommands(commands.with(accepting)).compareWithBase(folder, callingTool);
    }

    private Outcome compareWithBase(Path folder, String callingTool) {
        outputs.check(List.of());
        if (settings.get(Options.TESTS)) {
            TestCommands.check(settings, Command.COMPARE);
            PlanValidator.checkCounting(settings, console);
        } else if (settings.find(Options.GROW).filter(time -> !time.isZero()).isPresent()
                || settings.has(Options.GROW_TRIES)) {
            throw new BadInput("--grow and --grow-tries grow the inputs of unit tests, so they need --tests.");
        }
        String ref = settings.find(Options.BASE).orElse("HEAD");
        String base = Git.around(folder).mergeBase(ref, "HEAD");
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, callingTool, settings, console, workspace)) {
            String head = builds.git().commit("HEAD");
            boolean uncommitted = !Set.copyOf(settings.workPaths()).containsAll(builds.changedSince(head));
            if (base.equals(head) && !uncommitted) {
                if (!settings.has(Options.BASE)) {
                    throw new BadInput(
                            "The work tree has no uncommitted changes, so there is nothing to compare. To judge this branch, give --base main, or the branch that it was made from.");
                }
                console.say("The work tree is at its merge base with " + Labels.visible(ref)
                        + " and has no changes, so nothing can differ.");
            }
            RunInfo info = RunInfoFactory.of(Command.COMPARE, List.of(), settings)
                    .between(base, settings.has(Options.COMMIT) ? "" : head, uncommitted)
                    .onBranches(builds.git().branchAt(ref), builds.git().branchAt("HEAD"))
                    .madeFrom(uncommitted ? builds.snapshot() : "");
            SourceLines sources = new SourceLines(builds.git(), base, builds.snapshot());
            if (settings.get(Options.TESTS)) {
                TestComparison comparison = new TestComparison(settings, console);
                ProjectTests tests = new ProjectTests(builds);
                return commands.publish(sources.addTo(comparison.run(
                        tests.suites(base), tests.suites(), info, tests.coverage(base), tests.changedData(base))));
            }
            Project project = new Project(builds, settings);
            Plan plan = new Planner(project.withChoiceOfBuild(settings))
                    .compare(SourcePair.of(project.sources(base), project.sources()));
            try (DirtyingTests dirtying = new DirtyingTests(folder, callingTool, settings, console, workspace)) {
                return commands.publish(sources.addTo(commands.measure(
                        dirtying.addTo(plan.limitedBy(project.coverage(base)), Optional.of(base)),
                        info,
                        project.dataOf(base))));
            }
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The base, " + Labels.commit(base) + ", does not build: " + e.getMessage()
                            + "\nMerge or rebase onto a commit that builds, or name another with --base. If the build needs options, give them with --build-arg.",
                    e);
        }
    }

    /**
     * Lists the places in the checkout around a folder whose work grows faster than their input.
     *
     * @param callingTool the command that starts the Maven or Gradle whose plugin is calling; empty on the command line
     */
    public Outcome grow(Path folder, String callingTool) {
        outputs.check(List.of());
        Settings ofTests = settings.with(Options.TESTS, "true");
        TestCommands.check(ofTests, Command.GROW);
        if (settings.find(Options.GROW).filter(Duration::isZero).isPresent()) {
            throw new BadInput("--grow 0s leaves grow nothing to do.");
        }
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, callingTool, ofTests, console, workspace)) {
            return commands.publish(new TestCommands(new ProjectTests(builds), ofTests, console, workspace)
                    .grow(RunInfoFactory.of(Command.GROW, List.of(), settings)));
        }
    }

    /** Measures some source files after each save, or with none the checkout around a folder, until the JVM is stopped. */
    public Outcome watch(Path folder, List<Path> files) {
        if (!files.isEmpty()) {
            settings.refuse(Trait.CHECKOUT, "is for a checkout, and watch was given files. Leave it out.");
        }
        new WatchCommand(settings, console, outputs, folder, files).run();
        return Outcome.OK;
    }

    /** Finds the first slow commit between two refs of the checkout around a folder. */
    public Outcome bisect(Path folder, String good, String bad) {
        boolean tests = settings.get(Options.TESTS);
        if (tests) {
            TestCommands.check(settings, Command.BISECT);
        }
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, "", settings, console, workspace)) {
            // Tests are followed by their work, since most of a test's time may not be the project's.
            return new BisectCommand(
                            builds, tests ? settings.with(Options.WORK_ONLY, "true") : settings, console, outputs)
                    .run(good, bad);
        }
    }
}
