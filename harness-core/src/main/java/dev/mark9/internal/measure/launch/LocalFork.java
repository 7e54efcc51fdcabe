package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.fork.worker.monitor.EnvironmentReader;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.fork.worker.protocol.WorkerError;
import dev.mark9.internal.fork.worker.sampler.Session;
import dev.mark9.internal.fork.worker.state.Activity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A worker on the calling thread. Nothing can stop a call that hangs. */
public final class LocalFork implements Fork {
    private final Side side;
    private final Activity activity = new Activity();
    private final URLClassLoader loader;
    private @Nullable Session session;

    /** Loads the side's classes afresh, so that they have no history, and shows them nothing of the host but Mark9. */
    public LocalFork(Side side) {
        this.side = side;
        ClassLoader mark9Only = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.startsWith("dev.mark9.internal.fork.worker.") || name.matches("dev\\.mark9\\.[^.]+")) {
                    return Class.forName(name, false, LocalFork.class.getClassLoader());
                }
                throw new ClassNotFoundException(name);
            }
        };
        loader =
                new URLClassLoader(side.classPath().stream().map(LocalFork::url).toArray(URL[]::new), mark9Only);
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Step<T> {
        T run() throws Throwable;
    }

    private <T> T attempt(Step<T> step) {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        if (!side.classPath().isEmpty()) {
            thread.setContextClassLoader(loader);
        }
        try {
            return step.run();
        } catch (Throwable thrown) {
            WorkerError error = WorkerError.of(activity.name(), thrown);
            throw new ForkFailed(new Failure(error.summary(), error.trace(), ""));
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    @Override
    public void start(Job job) {
        session = attempt(() -> new Session(job, loader, side.given(), activity));
    }

    @Override
    public Turn take(SampleRequest request) {
        return attempt(() -> Objects.requireNonNull(session).take(request));
    }

    @Override
    public Turn finish() {
        return attempt(() -> {
            try (Session ending = Objects.requireNonNull(session)) {
                return ending.finish();
            }
        });
    }

    @Override
    public List<String> describe() {
        return EnvironmentReader.describe();
    }

    @Override
    public void close() {
        try (loader) {
            if (session != null) {
                session.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
