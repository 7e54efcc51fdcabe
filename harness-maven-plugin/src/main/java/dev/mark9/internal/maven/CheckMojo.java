package dev.mark9.internal.maven;

import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import java.util.function.Function;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Finds benchmarks that measure the wrong thing, and writes target/mark9/check.json and check.html. */
@Mojo(
        name = "check",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_TEST_CLASSES)
public final class CheckMojo extends CheckOptions {
    @Override
    Outcome perform(Settings settings, Planner.Source source, Function<Settings, Commands> commands) {
        return commands.apply(forMeasuring(settings, "check")).check(source);
    }
}
