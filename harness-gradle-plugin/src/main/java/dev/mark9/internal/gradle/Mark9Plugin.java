package dev.mark9.internal.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceTask;
import org.gradle.api.tasks.testing.AbstractTestTask;

/** The plugin dev.mark9. */
public abstract class Mark9Plugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(JavaPlugin.class);
        BenchmarkSources sources = new BenchmarkSources(project);
        sources.addJmhSourceSet();
        Mark9Options extension = project.getExtensions().create("mark9", Mark9Options.class);
        Provider<Tally> tally = project.getGradle()
                .getSharedServices()
                .registerIfAbsent(
                        "mark9",
                        Tally.class,
                        spec -> spec.getMaxParallelUsages().set(1));

        project.getTasks().register("mark9Run", RunTask.class, task -> task.setDescription("Measures the benchmarks."));
        project.getTasks()
                .register(
                        "mark9Check",
                        CheckTask.class,
                        task -> task.setDescription("Finds benchmarks that measure the wrong thing."));
        project.getTasks()
                .register(
                        "mark9List",
                        ListTask.class,
                        task -> task.setDescription("Lists the cases that mark9Run would measure."));
        project.getTasks()
                .register(
                        "mark9Count",
                        CountTask.class,
                        task -> task.setDescription("Counts what each benchmark executes."));
        project.getTasks().register("mark9Grow", GrowTask.class, task -> {
            task.setDescription("Lists the places whose work grows faster than the inputs of the unit tests.");
            task.buildLike(project);
        });
        project.getTasks().register("mark9Compare", CompareTask.class, task -> {
            task.setDescription("Compares the project with a baseline, and fails on a regression.");
            task.connect(project, extension);
        });
        project.getTasks().withType(Mark9Task.class).configureEach(task -> {
            task.setGroup("benchmark");
            task.usesService(tally);
            task.getTally().set(tally);
            task.getConfigured().set(project.provider(() -> task.arguments(extension)));
            sources.giveTo(task);
            if (!(task instanceof ListTask)) {
                task.mustRunAfter((Callable<List<Object>>) () -> heavyTasks(project));
            }
        });
        project.getGradle()
                .getTaskGraph()
                .whenReady(graph -> graph.getAllTasks().stream()
                        .filter(task ->
                                task instanceof Mark9Task && task.getProject().equals(project))
                        .forEach(task -> ((Mark9Task) task)
                                .getProjects()
                                .set(graph.getAllTasks().stream()
                                        .filter(other -> other.getName().equals(task.getName()))
                                        .count())));
    }

    /** The tasks of all projects that would disturb a measurement under --parallel. Kotlin's are known only by their names. */
    private static List<Object> heavyTasks(Project project) {
        List<Object> tasks = new ArrayList<>();
        for (Project each : project.getRootProject().getAllprojects()) {
            tasks.add(each.getTasks().withType(SourceTask.class));
            tasks.add(each.getTasks().withType(AbstractTestTask.class));
            each.getTasks().getNames().stream()
                    .filter(name -> name.startsWith("compile"))
                    .forEach(name -> tasks.add(each.getTasks().named(name)));
        }
        return tasks;
    }
}
