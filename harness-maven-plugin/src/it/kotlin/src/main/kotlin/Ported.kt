import org.openjdk.jmh.annotations.Benchmark
import org.openjdk.jmh.annotations.Param
import org.openjdk.jmh.annotations.Scope
import org.openjdk.jmh.annotations.State
import org.openjdk.jmh.infra.Blackhole

@State(Scope.Benchmark)
class Ported {
    @Param("abc")
    lateinit var word: String

    @Benchmark
    fun reverse(sink: Blackhole) = sink.consume(word.reversed().also { check(it == "cba") })
}

@Benchmark
fun topLevel(state: Ported) = state.word.length
