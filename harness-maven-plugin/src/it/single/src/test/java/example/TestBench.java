package example;

import dev.mark9.Benchmark;

class TestBench {
    @Benchmark
    void fine() {}

    @Benchmark
    void broken() {
        throw new IllegalStateException("planted");
    }
}
