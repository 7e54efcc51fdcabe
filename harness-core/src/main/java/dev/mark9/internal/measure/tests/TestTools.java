package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.fork.clock.ClockAgent;
import dev.mark9.internal.fork.grow.GrowProtocol;
import dev.mark9.internal.fork.grow.Replay;
import dev.mark9.internal.fork.grow.Source;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.measure.count.CountingJdk;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** What all the JVMs for one command's tests share. */
public final class TestTools {
    public final TestCases cases;
    final Settings settings;
    final Workspace workspace;
    final Console console;
    final CountingJdk jdk;
    final DoubleSupplier secondsLeft;

    /** The jars of what runs the tests, and of the agent that times them. */
    final Path runner;

    final Path clock;

    private final Map<Class<?>, Path> agents = new HashMap<>();

    /** Prepares that. The last argument gives what is left of the command's time limit. */
    public TestTools(Settings settings, Workspace workspace, Console console, DoubleSupplier secondsLeft) {
        this.settings = settings;
        this.workspace = workspace;
        this.console = console;
        this.secondsLeft = secondsLeft;
        cases = new TestCases(settings);
        jdk = new CountingJdk(workspace, console);
        try {
            runner = workspace.jarOf(
                    List.of(TestProtocol.RUNNER, TestProtocol.BENCHMARK, TestProtocol.SUITE, GrowProtocol.GROWER));
            clock = workspace.agentJar(ClockAgent.class);
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }

    /** The jar of another agent. Those that grow inputs bring what replays them, since a package must come from one loader. */
    synchronized Path agent(Class<?> type) throws IOException {
        if (!agents.containsKey(type)) {
            agents.put(type, workspace.agentJar(type, Workspace.closure(type, Replay.class, Source.class)));
        }
        return agents.get(type);
    }

    Path write(String suffix, String text) {
        try {
            return Files.writeString(workspace.newFile(suffix), text);
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }

    /** A case whose one call runs a whole suite, with no agent. The user's filters must not be among the settings. */
    public Case wholeSuite(TestSuite suite) {
        TestSide tests = new TestSide(suite, this, Set.of());
        return cases.ofSuite(suite, tests.orders(List.of(), tests.wholeSuite(TestProtocol.LIST)), runner);
    }
}
