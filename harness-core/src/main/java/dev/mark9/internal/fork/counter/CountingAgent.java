package dev.mark9.internal.fork.counter;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Instruments the classes outside {@code java.base}, which the JVM has been given ready. Its argument is a folder in which
 * the forks of one command share what they have instrumented.
 */
public final class CountingAgent implements ClassFileTransformer, ToLongFunction<Object> {
    /** The system property that chooses a fork's identity hashes. */
    public static final String HASH_SEED = "dev.mark9.hashes";

    static final Set<String> UNHANDLED = ConcurrentHashMap.newKeySet();

    /** How many of the user's classes have been loaded since this was last set back. */
    static final AtomicInteger LOADED = new AtomicInteger();

    private final Instrumentation instrumentation;
    private final File folder;
    private final Origins origins = new Origins(System.getProperty(Origins.PROPERTY));
    private final String ownSuffix =
            ".".concat(Long.toString(ProcessHandle.current().pid()));

    private CountingAgent(Instrumentation instrumentation, File folder) throws IOException {
        this.instrumentation = instrumentation;
        this.folder = folder;
    }

    public static void premain(String folder, Instrumentation instrumentation)
            throws ClassNotFoundException, IOException {
        // Its initialiser makes an unseeded generator, which is no sign that a benchmark depends on chance.
        Class.forName("java.util.concurrent.ThreadLocalRandom");
        // The transformer cannot load what it needs while it is at work.
        Class.forName(Role.class.getName());
        Class.forName(ClassReader.class.getName());
        CountingAgent agent = new CountingAgent(instrumentation, new File(folder));
        Tally.start(agent, Thread.getAllStackTraces().keySet().toArray(new Thread[0]));
        Hashes.start(Integer.getInteger(HASH_SEED, 0));
        if (System.getProperty(Origins.PROPERTY) == null) {
            Inspector.install(instrumentation, agent);
        }
        instrumentation.addTransformer(agent);
    }

    @Override
    public long applyAsLong(Object object) {
        return instrumentation.getObjectSize(object);
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> earlier,
            ProtectionDomain domain,
            byte[] bytes) {
        Tally muted = Tally.mute();
        try {
            if (name == null) {
                return null;
            }
            Role role = origins.of(
                    name,
                    loader == null || loader == ClassLoader.getPlatformClassLoader() || name.startsWith("jdk/"),
                    bytes);
            boolean booted = loader == null && (module == Object.class.getModule() || !module.isNamed());
            if (role == Role.USER && earlier == null && !muted.inspecting && !Role.isOfAHarness(name)) {
                LOADED.incrementAndGet();
            }
            // A mocking library adds classes of its own to those that the JVM boots from.
            return isWanted(name, booted && role != Role.TEST) ? instrumented(bytes, role) : null;
        } catch (IOException | RuntimeException | LinkageError e) {
            UNHANDLED.add("class ".concat(String.valueOf(name)));
            return null;
        } finally {
            muted.unmute();
        }
    }

    /** What the JVM was given to boot from is instrumented already, or is an agent's. So is a measuring loop. */
    private static boolean isWanted(String name, boolean booted) {
        return Role.isHarness(name)
                ? name.endsWith("/Blackhole") || name.endsWith("/agent/AccessLog") || Role.SETTING_UP.containsKey(name)
                : !booted && !name.contains("$Mark9Loop");
    }

    private byte[] instrumented(byte[] bytes, Role role) throws IOException {
        CRC32 first = new CRC32();
        Adler32 second = new Adler32();
        first.update(bytes);
        second.update(bytes);
        second.update(role.name().getBytes(StandardCharsets.UTF_8));
        File kept = new File(folder, Long.toHexString((first.getValue() << 32) | second.getValue()));
        if (kept.exists()) {
            try (InputStream in = new FileInputStream(kept)) {
                return in.readAllBytes();
            }
        }
        byte[] result = Instrumenter.instrument(bytes, role);
        File own = new File(kept.getPath().concat(ownSuffix));
        synchronized (this) {
            try (OutputStream out = new FileOutputStream(own)) {
                out.write(result);
            }
            own.renameTo(kept);
        }
        return result;
    }
}
