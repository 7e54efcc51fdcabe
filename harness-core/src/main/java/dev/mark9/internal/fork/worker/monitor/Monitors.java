package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.Signal;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counters that show what disturbed a sample. Reading allocates nothing. Owned by the thread that made it. */
public final class Monitors implements Closeable {
    /** The system property that spares a fork the MXBeans. One that counts has no use for them, and is slow to load them. */
    public static final String NO_BEANS = "dev.mark9.noBeans";

    private static final boolean BEANS = !Boolean.getBoolean(NO_BEANS);
    private static final int MINOR_FAULTS = 7;
    private static final int MAJOR_FAULTS = 9;

    private final GarbageCollectorMXBean[] pauses = BEANS ? pauseBeans() : new GarbageCollectorMXBean[0];
    private final @Nullable CompilationMXBean compiler = BEANS ? compilerBean() : null;
    private final @Nullable ClassLoadingMXBean classes = BEANS ? ManagementFactory.getClassLoadingMXBean() : null;
    private final @Nullable ThreadMXBean threads = BEANS ? ManagementFactory.getThreadMXBean() : null;
    private final boolean cpuTime = threads != null && threads.isCurrentThreadCpuTimeSupported();
    private final @Nullable AllocationMonitor allocation = threads == null ? null : AllocationMonitor.of(threads);
    private final @Nullable ProcFile stat =
            ProcFile.open(SystemFiles.get("proc/thread-self/stat").getPath());
    private final @Nullable ProcFile processStat =
            ProcFile.open(SystemFiles.get("proc/self/stat").getPath());
    private final @Nullable ProcFile schedule =
            ProcFile.open(SystemFiles.get("proc/thread-self/schedstat").getPath());

    private final @Nullable NewPages newPages =
            stat == null && allocation != null && collects() ? new NewPages() : null;

    /** Whether page faults are those of all threads. It may change only between turns. */
    boolean allFaults;

    /** Loads the beans' classes ahead of their use. */
    public static final class Loading extends Thread {
        public Loading() {
            super("mark9-loading");
        }

        @Override
        public void run() {
            if (BEANS) {
                pauseBeans();
                compilerBean();
                ManagementFactory.getClassLoadingMXBean();
                AllocationMonitor.of(ManagementFactory.getThreadMXBean());
            }
        }
    }

    /** Fills the first {@link Signal#COUNTERS} columns with running totals. */
    public void read(long[] into) {
        into[Signal.FAULTS] = faults();
        boolean scheduled = schedule != null && schedule.refresh() && schedule.field(2) > 0;
        into[Signal.WAIT_NANOS] = schedule != null && scheduled ? schedule.field(1) : Signal.ABSENT;
        into[Signal.SWITCHES] = schedule != null && scheduled ? schedule.field(2) : Signal.ABSENT;
        into[Signal.JIT_MILLIS] = jitMillis();
        into[Signal.CLASSES] =
                classes == null ? Signal.ABSENT : classes.getTotalLoadedClassCount() + classes.getUnloadedClassCount();
        into[Signal.GC_COUNT] = gcCount();
        into[Signal.GC_MILLIS] = gcMillis();
        into[Signal.BYTES] = bytes();
        into[Signal.CPU_NANOS] = threads != null && cpuTime ? threads.getCurrentThreadCpuTime() : Signal.ABSENT;
    }

    private long faults() {
        ProcFile file = allFaults ? processStat : stat;
        if (file == null) {
            return newPages == null ? Signal.ABSENT : newPages.after(bytes(), lookAtHeap());
        }
        return file.refresh() ? file.field(MINOR_FAULTS) + file.field(MAJOR_FAULTS) : Signal.ABSENT;
    }

    /** Whether the heap is at its peak, on a system that counts no page faults. Any thread may call it, and one that fills the heap must. */
    public boolean lookAtHeap() {
        Runtime runtime = Runtime.getRuntime();
        return newPages != null && newPages.atPeak(runtime.totalMemory(), runtime.totalMemory() - runtime.freeMemory());
    }

    long jitMillis() {
        return compiler == null ? Signal.ABSENT : compiler.getTotalCompilationTime();
    }

    /** What every thread but the listener has allocated. */
    public long bytes() {
        return allocation == null ? Signal.ABSENT : allocation.all();
    }

    public long ownBytes() {
        return allocation == null ? 0 : allocation.own();
    }

    long threadsStarted() {
        return threads == null ? 0 : threads.getTotalStartedThreadCount();
    }

    public boolean collects() {
        return pauses.length > 0 && !pauses[0].getName().contains("Epsilon");
    }

    public long gcCount() {
        long count = 0;
        for (GarbageCollectorMXBean bean : pauses) {
            count += bean.getCollectionCount();
        }
        return count;
    }

    public long gcMillis() {
        long millis = 0;
        for (GarbageCollectorMXBean bean : pauses) {
            millis += bean.getCollectionTime();
        }
        return millis;
    }

    /** ZGC and Shenandoah also have "Cycles" beans, whose time passes beside the benchmark and is no pause. */
    private static GarbageCollectorMXBean[] pauseBeans() {
        List<GarbageCollectorMXBean> beans = new ArrayList<>();
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!bean.getName().contains("Cycles")) {
                beans.add(bean);
            }
        }
        return beans.toArray(new GarbageCollectorMXBean[0]);
    }

    private static @Nullable CompilationMXBean compilerBean() {
        CompilationMXBean bean = ManagementFactory.getCompilationMXBean();
        return bean != null && bean.isCompilationTimeMonitoringSupported() ? bean : null;
    }

    @Override
    public void close() throws IOException {
        ProcFile.closeAll(stat, processStat, schedule);
    }
}
