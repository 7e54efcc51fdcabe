package example;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

@State(Scope.Thread)
public class LibraryBench {
    @Param("1")
    int size;

    @Benchmark
    public double sum() {
        return org.apache.commons.math3.stat.StatUtils.sum(new double[size]);
    }
}
