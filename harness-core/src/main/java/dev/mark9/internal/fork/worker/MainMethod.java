package dev.mark9.internal.fork.worker;

import dev.mark9.internal.fork.worker.protocol.ProgramExit;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** A program's main method as a benchmark. It is timed in a JVM of its own, which has nothing of Mark9's in it, and is counted in the fork. */
@SuppressWarnings("NullAway.Init") // as any benchmark's, its fields are set by the harness
public final class MainMethod {
    /** Ends each word in the fields that have several. */
    public static final String END = "\0";

    private static final int SHOWN_BYTES = 2000;

    public String className;
    public String arguments;

    /** The executable and the JVM's arguments; empty in a fork that counts. */
    public String jvm = "";

    public String classPath = "";

    public void run() throws Throwable {
        if (jvm.isEmpty()) {
            call();
        } else {
            launch();
        }
    }

    private static List<String> words(String text) {
        List<String> words = List.of(text.split(END, -1));
        return words.subList(0, words.size() - 1);
    }

    private void launch() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(words(jvm));
        command.add(className);
        command.addAll(words(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // A command line has less room.
        builder.environment().put("CLASSPATH", classPath);
        Process process = builder.start();
        long start = System.nanoTime();
        process.getOutputStream().close();
        byte[] errors = process.getErrorStream().readAllBytes();
        int status = process.waitFor();
        Stopwatch.report(System.nanoTime() - start);
        check(status, new String(errors, 0, Math.min(errors.length, SHOWN_BYTES), Charset.defaultCharset()));
    }

    private void check(int status, String errors) {
        if (status != 0) {
            throw new IllegalStateException((className + " ended with exit status " + status + "\n" + errors).strip());
        }
    }

    private void call() throws Throwable {
        Method main = Class.forName(className, true, ClassLoader.getSystemClassLoader())
                .getMethod("main", String[].class);
        main.setAccessible(true);
        System.setIn(InputStream.nullInputStream());
        System.setProperty(ProgramExit.PROPERTY, "");
        try {
            main.invoke(null, (Object) words(arguments).toArray(new String[0]));
        } catch (InvocationTargetException e) {
            if (System.getProperty(ProgramExit.PROPERTY, "").isEmpty()) {
                throw e.getCause();
            }
        } finally {
            String status = System.clearProperty(ProgramExit.PROPERTY);
            check(status == null || status.isEmpty() ? 0 : Integer.parseInt(status), "");
        }
    }
}
