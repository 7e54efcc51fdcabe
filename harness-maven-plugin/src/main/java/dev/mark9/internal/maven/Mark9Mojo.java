package dev.mark9.internal.maven;

import dev.mark9.internal.checkout.commands.BuildModule;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.output.report.Screen;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.jspecify.annotations.Nullable;

/** What the goals share: the project's classes, its settings, and how an outcome ends the build. */
public abstract class Mark9Mojo extends AbstractMojo {
    /** The places of the counts of modules that {@link #checkReactor} keeps. */
    private static final int SEEN = 0;

    private static final int SEARCHED = 1;
    private static final int WITH_BENCHMARKS = 2;
    private static final int CHOSEN = 3;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private org.apache.maven.plugin.MojoExecution execution;

    /** Do nothing. */
    @Parameter(property = "mark9.skip")
    private boolean skip;

    /** The requirements of the toolchain that forks run on. By default it is the build's toolchain, or Maven's own JDK. */
    @Parameter
    private @Nullable Map<String, String> jdkToolchain;

    @javax.inject.Inject
    private ToolchainManager toolchains;

    /** What the POM gives each option, by its name in camel case. */
    abstract Map<String, List<String>> configured();

    abstract Outcome perform(Settings settings, Planner.Source source, Function<Settings, Commands> commands);

    static List<String> texts(@Nullable String value) {
        return value == null ? List.of() : List.of(value);
    }

    static List<String> texts(@Nullable PlexusConfiguration element) {
        if (element == null) {
            return List.of();
        }
        return Stream.concat(Stream.of(element), Arrays.stream(element.getChildren()))
                .map(each -> each.getValue(""))
                .filter(text -> !text.isBlank())
                .toList();
    }

    @Override
    public final void execute() throws MojoFailureException {
        if (skip) {
            checkReactor(false, false, false);
            getLog().info("Skipped.");
            return;
        }
        try (MavenLog log = new MavenLog(getLog())) {
            Settings given = new Configuration(project, session)
                    .read(configured(), this instanceof CompareMojo, getLog()::warn)
                    .from(Caller.MAVEN);
            Settings settings = this instanceof GrowMojo ? given.with(Options.TESTS, "true") : given;
            Planner.Source source = module().source();
            // In one module, a filter that matches nothing is a mistake. Among many it is meant for another.
            boolean any = module().hasCases(settings, false);
            boolean chosen = any && (executions() == 1 || module().hasCases(settings, true));
            checkReactor(true, any, chosen);
            if (!chosen) {
                getLog().info("No benchmarks to run in this module.");
                return;
            }
            List<Shutdown.Hook> hooks = new ArrayList<>();
            List<Path> written = new ArrayList<>();
            Outcome outcome;
            try {
                outcome = perform(settings, source, whole -> {
                    Commands commands = new Commands(whole, log, log, Screen.PLAIN);
                    hooks.add(Shutdown.hook("mark9-interrupt", commands::interrupt));
                    written.addAll(whole.outputFiles());
                    return commands;
                });
            } finally {
                hooks.forEach(Shutdown.Hook::close);
            }
            log.sayWhere(written);
            if (outcome.status() != Outcome.DONE) {
                throw new MojoFailureException(Caller.MAVEN.respell(String.join("\n", outcome.reasons())));
            }
        } catch (BadInput | InvalidPathException e) {
            Shutdown.check();
            throw new MojoFailureException(Caller.MAVEN.respell(String.valueOf(e.getMessage())), e);
        }
    }

    /** The last module to get here fails the build if the filters chose nothing in any, since a gate would pass unseen. */
    private void checkReactor(boolean searched, boolean any, boolean chosen) throws MojoFailureException {
        org.eclipse.aether.SessionData data = session.getRepositorySession().getData();
        String key = getClass().getName() + execution.getLifecyclePhase();
        data.set(key, null, new int[4]);
        // An array, since several class loaders of this plugin may share the session.
        int[] modules = (int[]) data.get(key);
        synchronized (modules) {
            modules[SEARCHED] += searched ? 1 : 0;
            modules[WITH_BENCHMARKS] += any ? 1 : 0;
            modules[CHOSEN] += chosen ? 1 : 0;
            if (++modules[SEEN] != executions() || modules[SEARCHED] == 0 || modules[CHOSEN] > 0) {
                return;
            }
            // A goal that a parent POM binds must let a module without benchmarks be built alone.
            boolean asked = session.getUserProperties().containsKey("mark9.include")
                    || (execution.getLifecyclePhase() == null && this instanceof CompareMojo);
            if (modules[WITH_BENCHMARKS] > 0) {
                throw new MojoFailureException(
                        "No benchmark in any module passes the filters. 'mvn mark9:list' without them shows those that there are.");
            } else if (asked) {
                throw new MojoFailureException(
                        "No module in this build has benchmarks, so nothing was measured. With -Dmark9.tests, the goal compare measures unit tests instead.");
            }
            getLog().warn("No module in this build has benchmarks, so nothing was measured.");
        }
    }

    /** How often this build runs this goal at this point: once in each module if it was typed, and otherwise where it is bound. */
    private long executions() {
        String phase = execution.getLifecyclePhase();
        return phase == null
                ? session.getProjects().size()
                : session.getProjects().stream()
                        .flatMap(module -> Stream.ofNullable(
                                module.getPlugin(execution.getPlugin().getKey())))
                        .flatMap(plugin -> plugin.getExecutions().stream())
                        .filter(bound -> bound.getGoals().contains(execution.getGoal())
                                && phase.equals(Objects.requireNonNullElse(
                                        bound.getPhase(),
                                        execution.getMojoDescriptor().getPhase())))
                        .count();
    }

    final BuildModule module() {
        return new BuildModule(
                project.getBasedir().toPath(),
                Path.of(project.getBuild().getDirectory(), "mark9"),
                new Planner.Source(classFolders(), libraries()),
                List.of(Path.of(project.getBuild().getOutputDirectory())));
    }

    /** The test classes first, as they are for tests. */
    private List<Path> classFolders() {
        return Stream.of(
                        project.getBuild().getTestOutputDirectory(),
                        project.getBuild().getOutputDirectory())
                .map(folder -> Path.of(folder))
                .filter(Files::isDirectory)
                .toList();
    }

    private List<Path> libraries() {
        return project.getArtifacts().stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null)
                .map(artifact -> artifact.getFile().toPath())
                .toList();
    }

    /** The settings with the defaults of a goal that measures, which writes files of this name. */
    final Settings forMeasuring(Settings given, String name) {
        Settings settings = module().forMeasuring(given, name);
        Toolchain toolchain = settings.isInProcess() || settings.has(Options.JVM) ? null : toolchain();
        return toolchain == null ? settings : settings.withToolchain(toolchain.findTool("java"));
    }

    private @Nullable Toolchain toolchain() {
        if (jdkToolchain == null || jdkToolchain.isEmpty()) {
            return toolchains.getToolchainFromBuildContext("jdk", session);
        }
        return toolchains.getToolchains(session, "jdk", jdkToolchain).stream()
                .findFirst()
                .orElseThrow(() -> new BadInput("No JDK in toolchains.xml matches " + jdkToolchain + "."));
    }

    /** The builds that Mark9 makes get this build's profiles, properties, settings and repository. */
    final List<String> likeThisBuild() {
        org.apache.maven.execution.MavenExecutionRequest request = session.getRequest();
        List<String> arguments = new ArrayList<>(
                List.of("-Dmaven.repo.local=" + session.getLocalRepository().getBasedir()));
        request.getActiveProfiles().forEach(profile -> arguments.add("-P" + profile));
        request.getInactiveProfiles().forEach(profile -> arguments.add("-P!" + profile));
        session.getUserProperties().stringPropertyNames().stream()
                .filter(name -> !name.startsWith("mark9."))
                .sorted()
                .forEach(name -> arguments.add(
                        "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        if (request.getUserSettingsFile() != null
                && request.getUserSettingsFile().isFile()) {
            Collections.addAll(arguments, "-s", request.getUserSettingsFile().getAbsolutePath());
        }
        if (request.getUserToolchainsFile() != null
                && request.getUserToolchainsFile().isFile()) {
            Collections.addAll(arguments, "-t", request.getUserToolchainsFile().getAbsolutePath());
        }
        if (session.isOffline()) {
            arguments.add("--offline");
        }
        return arguments;
    }

    final String maven() {
        String home = session.getSystemProperties().getProperty("maven.home");
        return home == null ? "mvn" : Path.of(home, "bin", "mvn").toString();
    }
}
