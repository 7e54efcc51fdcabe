package dev.mark9.internal.fork.counter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** How methods are cut up for counting, and that the JVM accepts them with their counters. The counts of real forks are in {@code CountIT}. */
class InstrumenterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        4 | static int f(int x) { return x + 1; }
        2 2 2 | static int f(int x) { if (x > 0) return 1; return 2; }
        2 3 2 1 | static void f(int x) { for (int i = 0; i < x; i++) {} }
        2 2 2 2 | static int f(int x) { switch (x) { case 1: return 5; case 1000: return 6; default: return 7; } }
        2 3 | static int f(int x) { return Math.abs(x) + 1; }
        3 1 | static void f(int x) { throw new Error(); }
        4 3 | static int f(int x) { try { return 1 / x; } catch (Error e) { return 0; } }
        """)
    void aSegmentEndsAtABranchACallOrAHandler(String bytecodes, String method) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(compile(method)).accept(type, 0);

        assertThat(new Segments(type.methods.get(1), true).all.stream().map(segment -> "" + segment.bytecodes))
                .containsExactly(bytecodes.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "long f(long a, double b) { while (a > b) { long c = a / 2; a = c; } return a; }",
                "synchronized void f() { synchronized (A.class) { notify(); } }",
                "int f() { try { return hashCode(); } catch (Error e) { throw e; } finally { toString(); } }",
                "A(int x) { this(x > 0 ? new Object() : null); } A(Object o) {} void f() {}",
                "Object f(boolean b) { return new StringBuilder(b ? 1 : 2); }",
                "Runnable f(int x) { return () -> System.out.println(x); }",
                "static int x; static { for (int i = 0; i < 3; i++) x += i; } native void g();"
            })
    void theVerifierAcceptsTheCountersInEveryRoleThatAWholeClassCanHave(String members) throws IOException {
        byte[] original = compile(members);
        for (Role role : List.of(Role.USER, Role.TEST, Role.JDK, Role.PLUMBING)) {
            byte[] counted = Instrumenter.instrument(original, role);
            Class<?> loaded = new ClassLoader(null) {
                Class<?> define() {
                    return defineClass("A", counted, 0, counted.length);
                }
            }.define();

            // Asking for the methods links the class, and so verifies it.
            assertThat(loaded.getDeclaredMethods()).isNotEmpty();
            assertThat(role != Role.USER
                            || new String(counted, StandardCharsets.ISO_8859_1).contains(Instrumenter.PREFIX))
                    .isTrue();
        }
    }

    private byte[] compile(String members) throws IOException {
        Path file = Files.writeString(folder.resolve("A.java"), "class A { " + members + " }");
        assertThat(java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", file.toString()))
                .isZero();
        return Files.readAllBytes(folder.resolve("A.class"));
    }
}
