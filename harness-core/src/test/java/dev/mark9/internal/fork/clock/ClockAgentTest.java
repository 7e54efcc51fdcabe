package dev.mark9.internal.fork.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.fork.counter.Origins;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the clock runs, as a probe that is called from there sees it. */
public class ClockAgentTest {
    private static final List<Boolean> RUNNING = new ArrayList<>();

    @TempDir
    Path folder;

    /** Notes whether the clock runs. */
    public static int probe() {
        boolean running = Stopwatch.pause();
        Stopwatch.resume(running);
        RUNNING.add(running);
        return 1;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        false true false | static long f() { return probe(); }                                   | probe(); Lib.f(); probe();
        true true        | static double f(int n) { if (n > 0) f(n - 1); return probe(); }        | Lib.f(1);
        true false       | static void f() { probe(); throw new Error(); }                       | try { Lib.f(); } catch (Error e) { probe(); }
        true false       | Lib(int n) { this(new Object()); throw new Error(); } Lib(Object o) { probe(); } | try { new Lib(1); } catch (Error e) { probe(); }
        true             | static void f(Runnable back) { back.run(); }                          | Lib.f(() -> probe());
        false true       | static synchronized void f(Runnable back) { back.run(); probe(); }    | Lib.f(() -> { org.junit.jupiter.api.Assertions.assertTrue(true); probe(); });
        false            | static void other() { probe(); }                                      | Lib.other();
        true             | interface Store { int find(); }                                       | new Proxy$1().find();
        """)
    void itRunsFromAnEntryUntilThatEndsButNotInAnAssertion(String expected, String project, String test)
            throws Exception {
        String probe = "import static " + getClass().getName() + ".probe;";
        Path file = Files.writeString(
                folder.resolve("Case.java"),
                probe + "class Lib { " + project + " } public class Case { public static void run() { " + test + " } }"
                        + (project.contains("Store")
                                ? "class Proxy$1 implements Lib.Store { public int find() { return probe(); } }"
                                : ""));
        String classPath = Stream.of(getClass(), org.junit.jupiter.api.Assertions.class)
                .map(type -> new File(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .getPath())
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", "-nowarn", "-cp", classPath, file.toString()))
                .isZero();
        ClockAgent agent = new ClockAgent(
                new Origins(Files.write(folder.resolve("origins"), List.of("PLib", "PLib$Store", "TCase"))
                        .toString()));
        agent.enterAt(List.of("Lib.f", "Lib.<init>"));
        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try {
                    byte[] bytes = Files.readAllBytes(folder.resolve(name + ".class"));
                    byte[] changed = Objects.requireNonNullElse(agent.transform(this, name, null, null, bytes), bytes);
                    return defineClass(name, changed, 0, changed.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
        RUNNING.clear();
        loader.loadClass("Case").getMethod("run").invoke(null);
        assertThat(RUNNING).map(String::valueOf).containsExactly(expected.split(" ", -1));
    }
}
