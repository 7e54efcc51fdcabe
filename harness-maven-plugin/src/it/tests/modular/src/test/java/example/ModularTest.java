package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mark9.Benchmark;
import dev.mark9.Mark9;
import dev.mark9.Task;
import dev.mark9.junit.Mark9Extension;
import dev.mark9.junit.Mark9Tests;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@Mark9Tests
class ModularTest {
    @Benchmark
    static Object work() throws InterruptedException {
        Library.work();
        return null;
    }

    @TestFactory
    List<DynamicTest> smoke() {
        return Mark9Extension.smokeTests(ModularTest.class);
    }

    @Test
    void aTaskRunsHereAndInAFork(Mark9 mark9) {
        assertEquals("example", Library.class.getModule().getName());
        for (int forks = 0; forks < 2; forks++) {
            assertEquals(
                    forks == 0,
                    mark9.option("preset", "smoke")
                            .forks(forks)
                            .measure(Task.of("work", () -> work()))
                            .inProcess());
        }
    }
}
