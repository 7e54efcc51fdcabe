package dev.mark9.internal;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** This module's test classes, as a target to scan. */
public final class TestClasses {
    private TestClasses() {}

    public static Planner.Source source() {
        try {
            return new Planner.Source(
                    List.of(Path.of(TestClasses.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())),
                    List.of());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Settings that choose one class's benchmarks. */
    public static Settings only(Class<?> type, String... options) {
        return Settings.parse(List.of(options))
                .with(Options.INCLUDE, "^" + Pattern.quote(type.getCanonicalName() + "."));
    }

    public static Plan plan(Class<?> type, String... options) {
        return new Planner(only(type, options)).run(source());
    }
}
