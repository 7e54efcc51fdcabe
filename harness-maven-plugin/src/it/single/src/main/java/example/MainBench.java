package example;

import com.fasterxml.jackson.core.JsonFactory;
import dev.mark9.Benchmark;
import dev.mark9.Param;
import java.io.File;

class MainBench {
    @Param("unused")
    String word;

    @Benchmark
    void look() {
        System.out.println("saw " + word + " " + System.getProperty("list") + " " + new JsonFactory().version() + " "
                + new File("pom.xml").exists());
    }
}
