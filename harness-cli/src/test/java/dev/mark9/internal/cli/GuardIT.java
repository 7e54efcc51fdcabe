package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.guard.GuardAgent;
import dev.mark9.internal.measure.launch.Workspace;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard of grown runs, in real JVMs, against a server and files of this test's own. */
class GuardIT extends EndToEnd {
    private static final String ATTEMPTS = """
        import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.*; import java.nio.file.attribute.*;
        import dev.mark9.internal.fork.guard.Guard;
        public class Attempts {
            interface Attempt { void run() throws Exception; }
            static void expect(boolean refused, Attempt... attempts) {
                for (int i = 0; i < attempts.length; i++) {
                    try { attempts[i].run(); } catch (Exception e) { if (!refused) System.out.println(e); }
                    if (Guard.takeRefusal() != refused) System.out.println("attempt " + i + " of those with " + refused);
                }
            }
            public static void main(String[] args) throws Exception {
                Path own = Path.of(args[0]), kept = Path.of(args[1]), beside = kept.resolveSibling("new"), mine = own.resolve("mine");
                InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[2]));
                String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
                Guard.arm(own);
                Guard.keepAlone(Thread.currentThread());
                expect(false, () -> Files.writeString(mine, Files.readString(kept)), () -> new FileOutputStream(mine.toFile()).close(),
                    () -> new RandomAccessFile(kept.toFile(), "r").close(), () -> Files.copy(kept, own.resolve("copy")), () -> Files.size(kept),
                    () -> File.createTempFile("abc", null, own.toFile()).delete(), () -> Files.createDirectories(own.resolve("a/b")), () -> new Thread(() -> {}));
                expect(true, () -> new Socket().connect(server), () -> SocketChannel.open(server), () -> AsynchronousSocketChannel.open(),
                    () -> new ServerSocket(0, 1, server.getAddress()), () -> DatagramChannel.open(), () -> SocketChannel.open(UnixDomainSocketAddress.of(beside)),
                    () -> InetAddress.getByName("localhost"), () -> new ProcessBuilder(java, "-version").start(), () -> System.exit(9),
                    () -> System.load(kept.toString()), () -> new Thread(() -> {}).start(),
                    () -> new FileOutputStream(kept.toFile()), () -> new RandomAccessFile(kept.toFile(), "rw"), () -> kept.toFile().delete(),
                    () -> mine.toFile().renameTo(beside.toFile()), () -> beside.toFile().mkdirs(), () -> beside.toFile().createNewFile(),
                    () -> kept.toFile().setLastModified(0), () -> File.createTempFile("abc", null, kept.getParent().toFile()),
                    () -> Files.writeString(kept, ""), () -> Files.writeString(own.resolve("../outside/kept"), ""), () -> Files.delete(kept),
                    () -> Files.deleteIfExists(kept), () -> Files.move(kept, own.resolve("moved")), () -> Files.copy(mine, beside),
                    () -> Files.createDirectory(beside), () -> Files.createSymbolicLink(own.resolve("link"), kept), () -> Files.createLink(own.resolve("hard"), kept),
                    () -> Files.setLastModifiedTime(kept, FileTime.fromMillis(0)), () -> Files.setAttribute(kept, "lastModifiedTime", FileTime.fromMillis(0)),
                    () -> FileChannel.open(kept, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE).close(),
                    () -> AsynchronousFileChannel.open(kept, StandardOpenOption.WRITE), () -> Files.createFile(Path.of(own + "-other")));
                System.out.print("done");
            }
        }""";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingLeavesTheJvmOrItsOwnFolder(boolean newerJdk) throws Exception {
        Path own = Files.createDirectory(folder.resolve("own"));
        Path kept = Files.writeString(
                Files.createDirectory(folder.resolve("outside")).resolve("kept"), "text");
        FileTime written = Files.getLastModifiedTime(kept);
        Path source = Files.writeString(folder.resolve("Attempts.java"), ATTEMPTS);
        try (Workspace workspace = new Workspace();
                ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path agent = workspace.agentJar(GuardAgent.class);
            assertThat(java.util.spi.ToolProvider.findFirst("javac")
                            .orElseThrow()
                            .run(System.out, System.err, "-cp", agent.toString(), source.toString()))
                    .isZero();
            Process jvm = new ProcessBuilder(
                            newerJdk ? Jvms.resolve(Cli.newerJdk()).toString() : Cli.JAVA,
                            "--enable-native-access=ALL-UNNAMED",
                            "-Xbootclasspath/a:" + agent,
                            "-javaagent:" + agent,
                            "-cp",
                            folder.toString(),
                            "Attempts",
                            own.toString(),
                            kept.toString(),
                            "" + server.getLocalPort())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .isEqualTo("done");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
        assertThat(kept).hasContent("text");
        assertThat(Files.getLastModifiedTime(kept)).isEqualTo(written);
        assertThat(kept.getParent().toFile().list()).containsExactly("kept");
    }
}
