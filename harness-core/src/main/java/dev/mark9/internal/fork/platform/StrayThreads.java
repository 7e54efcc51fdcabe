package dev.mark9.internal.fork.platform;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The threads that a test has started. One that works on afterwards, as after JUnit's timeout, would be counted for every later test. */
final class StrayThreads {
    private static final long WATCH_MILLIS = 100;

    /** A tenth of that, since other processes may have the cores. */
    private static final long BUSY_NANOS = WATCH_MILLIS * 100_000;

    private final Set<Thread> before = alive();

    private static Set<Thread> alive() {
        return Thread.getAllStackTraces().keySet();
    }

    /** Whether a thread that has started since this was made is still computing. One that waits, as on a socket, is not. */
    boolean areBusy() {
        List<Thread> running = alive().stream()
                .filter(thread -> !before.contains(thread) && thread.getState() == Thread.State.RUNNABLE)
                .toList();
        if (running.isEmpty()) {
            return false;
        }
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Map<Long, Long> used = running.stream()
                .collect(Collectors.toMap(Thread::getId, thread -> threads.getThreadCpuTime(thread.getId())));
        try {
            Thread.sleep(WATCH_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return used.entrySet().stream()
                .anyMatch(each -> threads.getThreadCpuTime(each.getKey()) - each.getValue() > BUSY_NANOS);
    }
}
