package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.HarnessThreads;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts the bytes that all threads have allocated, those that have ended too, but for the one that listens to the parent. */
final class AllocationMonitor {
    private final com.sun.management.ThreadMXBean threads;

    /** The JVM's own total, which came with 17.0.9 and 21. A handle, because reflection would allocate. */
    private final @Nullable MethodHandle total;

    /** Without that: the threads that were alive when they were last listed, and the bytes that each had when last seen. */
    private long[] ids = new long[0];

    private long[] seen = new long[0];
    private long started;
    private long sum;

    AllocationMonitor(com.sun.management.ThreadMXBean threads, @Nullable MethodHandle total) {
        this.threads = threads;
        this.total = total;
    }

    /** Null if this JVM counts no allocation. */
    static @Nullable AllocationMonitor of(ThreadMXBean threads) {
        try {
            if (threads instanceof com.sun.management.ThreadMXBean bean && bean.isThreadAllocatedMemorySupported()) {
                AllocationMonitor monitor = new AllocationMonitor(bean, findTotal());
                // A handle's code is rewritten after its first hundred or so calls, which allocates and loads a class.
                for (int i = 0; i < 200; i++) {
                    monitor.all();
                }
                return monitor;
            }
            return null;
        } catch (NoClassDefFoundError e) {
            return null; // a runtime image without jdk.management
        }
    }

    private static @Nullable MethodHandle findTotal() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(
                            com.sun.management.ThreadMXBean.class,
                            "getTotalThreadAllocatedBytes",
                            MethodType.methodType(long.class));
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** The calling thread's share of {@link #all}. */
    long own() {
        return threads.getCurrentThreadAllocatedBytes();
    }

    long all() {
        long listener = HarnessThreads.listenerId();
        while (true) {
            long harness = listener < 0 ? 0 : threads.getThreadAllocatedBytes(listener);
            long all = total == null ? sumOverThreads() : readTotal(total);
            if (listener < 0 || harness == threads.getThreadAllocatedBytes(listener)) {
                return all < 0 ? Signal.ABSENT : all - harness;
            }
        }
    }

    private long readTotal(MethodHandle handle) {
        try {
            return (long) handle.invokeExact(threads);
        } catch (Throwable e) {
            return Signal.ABSENT; // another maker's JVM that has the method and does not support it
        }
    }

    /** This misses what a thread allocated between the last reading and its end. */
    private long sumOverThreads() {
        if (started != threads.getTotalStartedThreadCount()) {
            started = threads.getTotalStartedThreadCount();
            long before = own();
            long[] alive = threads.getAllThreadIds();
            Arrays.sort(alive);
            long[] carried = new long[alive.length];
            for (int i = 0; i < alive.length; i++) {
                int earlier = Arrays.binarySearch(ids, alive[i]);
                carried[i] = earlier < 0 ? 0 : seen[earlier];
            }
            ids = alive;
            seen = carried;
            sum -= own() - before;
        }
        for (int i = 0; i < ids.length; i++) {
            long bytes = Math.max(seen[i], threads.getThreadAllocatedBytes(ids[i]));
            sum += bytes - seen[i];
            seen[i] = bytes;
        }
        return sum;
    }
}
