package example;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

@State(Scope.Thread)
public class PortedBench {
    @Param("declared")
    String word;

    @Benchmark
    public int chosen() throws InterruptedException {
        Library.work();
        return System.getProperty("from").length();
    }

    @Benchmark
    public void also() {}

    @Benchmark
    public void leftOut() {}
}
