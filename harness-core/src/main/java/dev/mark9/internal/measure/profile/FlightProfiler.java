package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.measure.launch.ForkFailed;
import java.io.IOException;
import java.lang.annotation.Target;
import java.nio.file.Path;
import java.util.List;

/** Makes and reads a flight recording. */
record FlightProfiler() implements CaseProfiler {
    @Override
    public String check(Target target) {
        try (ProfiledFork profiled = target.launch(List.of())) {
            profiled.fork.record();
            return "";
        } catch (ForkFailed e) {
            return e.failure().toString().contains("jdk/jfr")
                    ? "This JVM has no flight recorder. Install a JDK that has the jdk.jfr module."
                    : e.failure().cause() + ".";
        }
    }

    @Override
    public List<Profile> profile(Target target) throws IOException {
        Path file = target.file(".jfr");
        long nanos;
        try (ProfiledFork profiled = target.launch(ProfiledFork.FLIGHT_FLAGS)) {
            nanos = profiled.recordFlight(file.toAbsolutePath(), NANOS);
            profiled.fork.finish();
        }
        return List.of(FlightReading.of(file, nanos * target.subject().mode().threads()));
    }
}
