package example;

import dev.mark9.Benchmark;

class SecondBench {
    @Benchmark
    int answer() {
        return Plain.answer();
    }
}
