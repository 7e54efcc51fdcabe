package example;

import dev.mark9.Benchmark;

class FirstBench {
    @Benchmark
    int answer() {
        return Plain.answer();
    }
}
