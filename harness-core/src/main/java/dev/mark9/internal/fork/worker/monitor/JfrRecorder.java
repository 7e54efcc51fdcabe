package dev.mark9.internal.fork.worker.monitor;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;

/** A flight recording of a fork. The class is loaded only in a fork that is profiled. */
public final class JfrRecorder {
    private static final Duration PERIOD = Duration.ofMillis(1);
    private static final Duration SHORTEST_WAIT = Duration.ofNanos(10_000);

    private final Recording recording = new Recording();

    public JfrRecorder() {
        recording.enable("jdk.ExecutionSample").withPeriod(PERIOD);
        recording.enable("jdk.NativeMethodSample").withPeriod(PERIOD);
        recording
                .enable("jdk.ObjectAllocationSample")
                .with("throttle", "1000/s")
                .withStackTrace();
        for (String wait :
                List.of("jdk.ThreadSleep", "jdk.ThreadPark", "jdk.JavaMonitorWait", "jdk.JavaMonitorEnter")) {
            recording.enable(wait).withThreshold(SHORTEST_WAIT).withStackTrace();
        }
        recording.enable("jdk.GarbageCollection");
        recording.enable("jdk.VirtualThreadPinned").withThreshold(SHORTEST_WAIT).withStackTrace();
        recording.start();
    }

    public void discard() {
        recording.close();
    }

    public void save(String file) throws IOException {
        try (recording) {
            recording.stop();
            recording.dump(Path.of(file));
        }
    }
}
