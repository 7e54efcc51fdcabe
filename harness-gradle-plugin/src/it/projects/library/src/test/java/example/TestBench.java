package example;

import org.openjdk.jmh.annotations.Benchmark;

public class TestBench {
    @Benchmark
    public void work() throws InterruptedException {
        Library.work();
    }
}
