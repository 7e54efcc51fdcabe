import dev.mark9.Benchmark
import dev.mark9.Param
import dev.mark9.Setup
import kotlin.concurrent.thread
import kotlin.coroutines.resume
import kotlin.coroutines.suspendCoroutine

class Own {
    @Param("3")
    var size = 0
    private lateinit var numbers: List<Int>

    @Setup
    fun fill() {
        numbers = List(size) { it }
    }

    @Benchmark
    fun sum() = numbers.sum().also { check(it == 3) }

    @Benchmark
    suspend fun suspending() = suspendCoroutine { caller -> thread { Thread.sleep(50); caller.resume(size) } }
}
