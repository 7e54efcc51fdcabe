package dev.mark9.internal.fork.worker.monitor;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What a profiled fork can be asked. A command and its answer are both lists of words. */
public final class ProfilerCommands {
    /** Followed by a command for async-profiler, whose jar must be on the class path. The first loads its native library. */
    public static final String ASYNC = "async";
    /** Answered with names and values in turn: the compiler's time, classes loaded and unloaded, and each pool's peak since the last time. */
    public static final String COUNTERS = "counters";
    /** Followed by a period and a threshold in nanoseconds. */
    public static final String WATCH_PAUSES = "watch";
    /** Answered with each pause's nanoseconds. */
    public static final String PAUSES = "pauses";

    /** Followed by a class on the class path, whose static method {@code answer} takes the other words. */
    public static final String ASK = "ask";

    private final List<String> pauses = new ArrayList<>();

    public List<String> answer(List<?> words) throws ReflectiveOperationException {
        switch ((String) words.get(0)) {
            case ASYNC -> {
                Class<?> type = Class.forName("one.profiler.AsyncProfiler");
                return List.of(String.valueOf(type.getMethod("execute", String.class)
                        .invoke(type.getMethod("getInstance").invoke(null), words.get(1))));
            }

            case ASK -> {
                Object answer = Class.forName((String) words.get(1), true, ClassLoader.getSystemClassLoader())
                        .getMethod("answer", List.class)
                        .invoke(null, words.subList(2, words.size()));
                return ((List<?>) answer).stream().map(String.class::cast).toList();
            }
            case COUNTERS -> {
                return counters();
            }
            case WATCH_PAUSES -> watch(Long.parseLong((String) words.get(1)), Long.parseLong((String) words.get(2)));
            default -> {}
        }
        synchronized (pauses) {
            return List.copyOf(pauses);
        }
    }

    private static List<String> counters() {
        List<String> words = new ArrayList<>();
        java.lang.management.CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        java.lang.management.ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        Collections.addAll(
                words,
                "compiler",
                Long.toString(compiler == null ? 0 : compiler.getTotalCompilationTime()),
                "load",
                Long.toString(classes.getTotalLoadedClassCount()),
                "unload",
                Long.toString(classes.getUnloadedClassCount()));
        for (java.lang.management.MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            Collections.addAll(
                    words,
                    "mempool.".concat(pool.getName()),
                    Long.toString(pool.getPeakUsage().getUsed()));
            pool.resetPeakUsage();
        }
        return words;
    }

    /** A thread that sleeps for a moment at a time has been stalled if it wakes much too late. */
    private void watch(long periodNanos, long thresholdNanos) {
        Thread watcher = new Thread(
                () -> {
                    for (long before = System.nanoTime(); ; ) {
                        LockSupport.parkNanos(periodNanos);
                        long now = System.nanoTime();
                        if (now - before - periodNanos > thresholdNanos) {
                            synchronized (pauses) {
                                pauses.add(Long.toString(now - before - periodNanos));
                            }
                        }
                        before = now;
                    }
                },
                "mark9-pauses");
        watcher.setDaemon(true);
        watcher.start();
    }
}
