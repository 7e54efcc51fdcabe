package dev.mark9.internal.fork.worker.state;

import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** Makes the threads that a benchmark asks for: virtual ones, or those of JMH's property {@code jmh.executor}. */
public final class JmhExecutors {
    public static final String PROPERTY = "jmh.executor";

    private static final String OWN_PROPERTY = "dev.mark9.virtualThreads";
    /** Gives a benchmark of either kind virtual threads. */
    public static final String VIRTUAL_FLAG = "-D" + OWN_PROPERTY + "=true";

    private JmhExecutors() {}

    private static String name(Job job) {
        return Boolean.getBoolean(OWN_PROPERTY) && job.threaded()
                ? "VIRTUAL"
                : job.jmh().isEmpty() ? "PLATFORM" : System.getProperty(PROPERTY, "PLATFORM");
    }

    /** Null for ordinary threads. The names are those of JMH 1.37 and of the versions before it. */
    public static @Nullable ExecutorService of(Job job, ClassLoader loader, Activity activity)
            throws ReflectiveOperationException {
        String name = name(job);
        activity.begin("making the executor");
        return switch (name) {
            case "PLATFORM", "FIXED_TPE", "CACHED_TPE" -> null;
            case "FJP" -> new ForkJoinPool(job.threads());
            case "FJP_COMMON" -> ForkJoinPool.commonPool();
            case "VIRTUAL", "VIRTUAL_TPE" -> {
                if (Runtime.version().feature() < 21) {
                    throw new UnsupportedOperationException(
                            "virtual threads need Java 21 or later; choose one with --jvm");
                }
                yield (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null);
            }
            case "CUSTOM" ->
                Class.forName(
                                Objects.requireNonNull(
                                        System.getProperty("jmh.executor.class"),
                                        "-Djmh.executor=CUSTOM needs -Djmh.executor.class"),
                                true,
                                loader)
                        .asSubclass(ExecutorService.class)
                        .getConstructor(int.class, String.class)
                        .newInstance(job.threads(), job.jmh().get(0).benchmark());
            default ->
                throw new IllegalArgumentException(
                        PROPERTY + " is " + name + ", and must be PLATFORM, VIRTUAL, FJP or CUSTOM");
        };
    }

    /** Whether the threads keep their core until they yield it. */
    public static boolean areVirtual(Job job) {
        return name(job).startsWith("VIRTUAL");
    }
}
