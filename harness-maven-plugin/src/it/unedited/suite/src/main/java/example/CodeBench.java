package example;

import org.openjdk.jmh.annotations.Benchmark;

public class CodeBench {
    @Benchmark
    public int answer() {
        return Code.answer();
    }
}
