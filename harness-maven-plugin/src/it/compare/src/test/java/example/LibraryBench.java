package example;

import dev.mark9.Benchmark;

class LibraryBench {
    @Benchmark
    void work() throws InterruptedException {
        Library.work();
    }

    @Benchmark
    int recent() {
        return Library.recent();
    }
}
