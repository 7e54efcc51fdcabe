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

/** Lists the places whose work grows faster than the inputs of the unit tests, and writes target/mark9/grow.json and grow.html. */
@Mojo(
        name = "grow",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_TEST_CLASSES)
public final class GrowMojo extends GrowOptions {
    @Override
    Outcome perform(Settings settings, Planner.Source source, Function<Settings, Commands> commands) {
        return module().grow(
                        forMeasuring(settings, "grow"),
                        maven(),
                        likeThisBuild(),
                        (whole, work) -> work.apply(commands.apply(whole)));
    }
}
