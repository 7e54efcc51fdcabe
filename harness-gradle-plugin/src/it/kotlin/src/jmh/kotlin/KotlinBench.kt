import org.openjdk.jmh.annotations.Benchmark

open class KotlinBench {
    @Benchmark fun onTheToolchain() = check(feature() == 25)

    @Benchmark fun broken(): Int = error("excluded")
}
