package dev.mark9.internal.fork.worker.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NewPagesTest {
    private static final long PAGE = 4096;

    private final NewPages pages = new NewPages();
    private long allocated;
    private long total;

    /** The new pages of a sample that allocates ten, and leaves so many in use in a heap of that many. */
    private long sample(long used, long committed) {
        long before = total;
        allocated += 10 * PAGE;
        total = pages.after(allocated, pages.atPeak(committed * PAGE, used * PAGE));
        return total - before;
    }

    @Test
    void pagesAreNewUntilTheFirstCollectionAndAgainPastThatPeak() {
        assertThat(sample(10, 100)).isEqualTo(10);
        assertThat(sample(20, 100)).isEqualTo(10);
        assertThat(sample(5, 100)).isZero();
        assertThat(sample(15, 100)).isZero();
        assertThat(sample(25, 100)).isEqualTo(10);
    }

    @Test
    void theyAreNewWithinABufferThatTheThreadHasBeenHandedAtThePeak() {
        sample(50, 100);
        assertThat(sample(50, 100)).isEqualTo(10);
    }

    @Test
    void aResizedHeapIsNewAgain() {
        sample(50, 100);
        assertThat(sample(5, 200)).isEqualTo(10);
        assertThat(sample(15, 200)).isEqualTo(10);
    }

    @Test
    void whatGarbageHasFilledIsNotNew() {
        sample(10, 100);
        pages.atPeak(100 * PAGE, 60 * PAGE);
        assertThat(sample(30, 100)).isZero();
    }
}
