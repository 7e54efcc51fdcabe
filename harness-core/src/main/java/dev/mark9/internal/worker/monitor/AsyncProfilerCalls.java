package dev.mark9.internal.worker.monitor;

/** Commands async-profiler, whose jar is on the class path only of a fork that is profiled with it. */
public final class AsyncProfilerCalls {
    private AsyncProfilerCalls() {}

    /** Runs one of its commands, and returns the answer. The first loads its native library. */
    public static String execute(String command) throws ReflectiveOperationException {
        Class<?> type = Class.forName("one.profiler.AsyncProfiler");
        return String.valueOf(type.getMethod("execute", String.class)
                .invoke(type.getMethod("getInstance").invoke(null), command));
    }
}
