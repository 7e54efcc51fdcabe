package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.Builds;
import dev.mark9.internal.checkout.project.Project;
import dev.mark9.internal.checkout.project.SourceLines;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.define.plan.SourcePair;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A checkout at one moment, which is known by a snapshot of its work tree. */
final class WatchedCheckout implements Watched {
    private final Builds builds;
    private final Project project;
    private final Settings settings;

    WatchedCheckout(Path folder, Settings settings, Console console, Workspace workspace) {
        this.settings = settings;
        builds = new Builds(folder, "", settings, console, workspace);
        project = new Project(builds, settings);
    }

    @Override
    public String id() {
        return builds.snapshot();
    }

    @Override
    public Set<Path> folders() {
        return builds.folders();
    }

    @Override
    public List<String> editsSince(String earlier) {
        return builds.editsSince(earlier);
    }

    @Override
    public int cases() {
        return project.plan().cases().size();
    }

    @Override
    public RunData compare(String earlier, Pipeline pipeline) {
        Plan plan = new Planner(project.withChoiceOfBuild(settings))
                .compare(SourcePair.of(project.sources(earlier), project.sources()));
        return pipeline.run(
                plan,
                RunInfoFactory.of(Command.COMPARE, List.of(), settings).between(earlier, id(), false),
                project.dataOf(earlier),
                key -> 0);
    }

    @Override
    public WorkChange withSources(WorkChange work, String earlier) {
        return new SourceLines(builds.git(), earlier, id()).addTo(work);
    }

    @Override
    public String keep(Path name) {
        Path patch = name.resolveSibling(name.getFileName() + ".patch");
        builds.git().writePatch("HEAD", id(), patch);
        return "git stash --include-untracked && " + Shell.line(List.of("git", "apply", patch.toString()));
    }

    @Override
    public void close() {
        builds.close();
    }
}
