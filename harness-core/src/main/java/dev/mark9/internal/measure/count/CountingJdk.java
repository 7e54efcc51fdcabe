package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.fork.counter.Budget;
import dev.mark9.internal.fork.counter.CountingAgent;
import dev.mark9.internal.fork.counter.Frame;
import dev.mark9.internal.fork.counter.Hashes;
import dev.mark9.internal.fork.counter.Headers;
import dev.mark9.internal.fork.counter.Instrumenter;
import dev.mark9.internal.fork.counter.JdkEdits;
import dev.mark9.internal.fork.counter.Observed;
import dev.mark9.internal.fork.counter.Observer;
import dev.mark9.internal.fork.counter.Peek;
import dev.mark9.internal.fork.counter.Role;
import dev.mark9.internal.fork.counter.Site;
import dev.mark9.internal.fork.counter.Tally;
import dev.mark9.internal.fork.counter.TestTally;
import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Turns a JVM into one that counts. Its {@code java.base} is instrumented once, and kept in the user's cache folder. */
public final class CountingJdk {
    /** The names that the counters have in a fork. */
    private static final Map<String, String> NAMES = Stream.of(
                    Tally.class,
                    Frame.class,
                    Site.class,
                    Site.Call.class,
                    Hashes.class,
                    Observer.class,
                    Observed.class,
                    Peek.class)
            .map(Type::getInternalName)
            .collect(Collectors.toMap(
                    name -> name, name -> Instrumenter.PREFIX + name.substring(name.lastIndexOf('/') + 1)));

    private static final long VERSION_MILLIS = 60_000;

    private final Workspace workspace;
    private final Console console;
    private final Map<Path, List<String>> arguments = new HashMap<>();

    public CountingJdk(Workspace workspace, Console console) {
        this.workspace = workspace;
        this.console = console;
    }

    /** What makes a JVM count. The top compiler stays off, since it would skip the counters in the methods that it knows by heart. */
    public synchronized List<String> arguments(Path java) throws IOException {
        if (!arguments.containsKey(java)) {
            checkHotSpot(java);
            Map<String, byte[]> agent = new TreeMap<>();
            Map<String, byte[]> counters = new TreeMap<>();
            Map<String, byte[]> closure =
                    Workspace.closure(CountingAgent.class, TestTally.class, Budget.class, Observed.class);
            closure.forEach((name, bytes) -> {
                (NAMES.containsKey(name) ? counters : agent)
                        .put(NAMES.getOrDefault(name, name), name.contains("/counter/") ? relocated(bytes) : bytes);
            });
            Path jar = workspace.agentJar(CountingAgent.class, agent);
            arguments.put(
                    java,
                    List.of(
                            // HotSpot ignores the level to stop at unless these two are as they usually are.
                            "-XX:+TieredCompilation",
                            "-XX:CompilationMode=default",
                            "-XX:TieredStopAtLevel=1",
                            "-XX:-DontCompileHugeMethods",
                            "-XX:-DisableExplicitGC",
                            "-XX:+UnlockDiagnosticVMOptions",
                            "-XX:-UseVectorizedMismatchIntrinsic",
                            "-XX:-UseCRC32CIntrinsics",
                            "-XX:-PrintWarnings",
                            "-D" + Monitors.NO_BEANS + "=true",
                            "--patch-module=java.base="
                                    + base(
                                            java.toRealPath()
                                                    .resolveSibling("..")
                                                    .normalize(),
                                            counters,
                                            Checksum.of(closure.values().stream())),
                            "-Xbootclasspath/a:" + jar,
                            "-javaagent:" + jar + "=" + Files.createDirectories(workspace.newFile(".classes"))));
        }
        return arguments.get(java);
    }

    /** Another JVM would ignore the flags that keep its intrinsics off, and lays its objects out in another way. */
    private void checkHotSpot(Path java) throws IOException {
        ChildProcess child = new JvmCommand(List.of(java.toString(), "-version"), Optional.empty(), Map.of())
                .start(UnaryOperator.identity(), workspace.newFile(".args"));
        try {
            String version = child.await(VERSION_MILLIS)
                    ? new String(child.process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    : "";
            if (!Jvms.isHotSpot(version)) {
                throw new IOException("counting needs HotSpot, and " + java + " is another JVM");
            }
        } finally {
            child.ending(() -> {}, 0).run();
        }
    }

    private static byte[] relocated(byte[] bytes) {
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor fields = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
                    @Override
                    public void visitMethodInsn(
                            int opcode, String owner, String callee, String type, boolean onInterface) {
                        if (callee.matches("(get|put)Tally")) {
                            super.visitFieldInsn(
                                    callee.startsWith("get") ? Opcodes.GETFIELD : Opcodes.PUTFIELD,
                                    "java/lang/Thread",
                                    JdkEdits.THREAD_FIELD,
                                    JdkEdits.THREAD_FIELD_TYPE);
                        } else {
                            super.visitMethodInsn(opcode, owner, callee, type, onInterface);
                        }
                    }
                };
            }
        };
        Map<String, String> names = new HashMap<>(NAMES);
        names.put(Type.getInternalName(Headers.class), "jdk/internal/misc/Unsafe");
        new ClassReader(bytes).accept(new ClassRemapper(fields, new SimpleRemapper(Opcodes.ASM9, names)), 0);
        return writer.toByteArray();
    }

    private Path base(Path home, Map<String, byte[]> counters, long version) throws IOException {
        Path modules = home.resolve("lib/modules");
        String jdk = "counting-" + CacheFolder.nameFor(List.of(home.toString()));
        String state = CacheFolder.nameFor(
                List.of(version + " " + Files.size(modules) + " " + Files.getLastModifiedTime(modules)));
        Path folder = CacheFolder.entry(jdk);
        Path kept = folder.resolve(state + ".jar");
        if (Files.exists(kept)) {
            return kept;
        }
        console.status("Instrumenting the JDK, once");
        Path made = write(home, counters, workspace.newFile(".jar"));
        try {
            Workspace.delete(folder);
            Path copy = Files.createDirectories(folder)
                    .resolve(state + "." + ProcessHandle.current().pid());
            return Files.move(Files.copy(made, copy), kept, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            return made; // it is only a cache
        }
    }

    private static Path write(Path home, Map<String, byte[]> counters, Path jar) throws IOException {
        try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", home.toString()));
                Stream<Path> files = Files.walk(image.getPath("/modules/java.base"));
                ZipOutputStream out =
                        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16))) {
            Map<String, byte[]> classes = new TreeMap<>();
            for (Path file : files.filter(each -> each.toString().matches(".*(?<!module-info)\\.class"))
                    .toList()) {
                classes.put(
                        file.subpath(2, file.getNameCount()).toString().replace(".class", ""),
                        Files.readAllBytes(file));
            }
            try {
                List.copyOf(classes.entrySet()).parallelStream()
                        .forEach(each -> each.setValue(Instrumenter.instrument(each.getValue(), Role.JDK)));
            } catch (IllegalArgumentException e) {
                throw new IOException("this release of Mark9 cannot read its classes: " + e.getMessage(), e);
            }
            classes.putAll(counters);
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                // Stored, since a fork would spend longer inflating its classes than reading them.

                ZipEntry entry = new ZipEntry(each.getKey() + ".class");
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(each.getValue().length);
                entry.setCrc(Checksum.of(each.getValue()));
                out.putNextEntry(entry);
                out.write(each.getValue());
            }
        }
        return jar;
    }
}
