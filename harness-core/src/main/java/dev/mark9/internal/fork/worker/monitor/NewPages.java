package dev.mark9.internal.fork.worker.monitor;

/**
 * Stands in for the count of page faults on a system that keeps none. What is allocated while the heap is fuller than it has been
 * lies on pages that are used for the first time, which can make a call ten times as slow.
 */
final class NewPages {
    private static final long PAGE_BYTES = 4096;

    private long committed;
    private long peak;
    private long allocated;
    private long newBytes;

    /** Notes how full the heap is, and says whether that is its peak. A collector that has resized it may use the new part first. */
    synchronized boolean atPeak(long committedBytes, long usedBytes) {
        peak = committedBytes == committed ? Math.max(peak, usedBytes) : usedBytes;
        committed = committedBytes;
        return usedBytes == peak;
    }

    /** The running total, given that of the allocated bytes. */
    long after(long allocatedBytes, boolean atPeak) {
        newBytes += atPeak ? allocatedBytes - allocated : 0;
        allocated = allocatedBytes;
        return newBytes / PAGE_BYTES;
    }
}
