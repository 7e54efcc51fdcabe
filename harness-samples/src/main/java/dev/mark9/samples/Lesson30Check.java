package dev.mark9.samples;

import dev.mark9.Benchmark;

/**
 * A benchmark can be precise, and far slower than an empty method, and still measure half of its work.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson30
 * mark9 check benchmarks.jar --include Lesson30
 * </pre>
 *
 * <p>Look for two trustworthy figures from {@code run}, one twice the other. {@code check} says which line explains that.
 */
class Lesson30Check {
    double x = 2;
    double y = 3;

    @Benchmark
    @SuppressWarnings("ReturnValueIgnored")
    double half() {
        Math.sqrt(x);
        return Math.sqrt(y);
    }

    @Benchmark
    double whole() {
        return Math.sqrt(x) + Math.sqrt(y);
    }
}
