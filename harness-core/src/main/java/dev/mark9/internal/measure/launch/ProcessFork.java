package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.Platform;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.fork.worker.protocol.WorkerError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A worker in a fresh JVM. */
public final class ProcessFork implements Fork {
    private static final int POLL_MILLIS = 250;
    private static final int DUMP_MILLIS = 1500;
    private static final long EXIT_MILLIS = 1500;
    /** A worker reports a new step only once a second, so a step may be that much younger than it seems. */
    private static final long HEARTBEAT_NANOS = 1_200_000_000;

    private static final long NOTICE_NANOS = 2_000_000_000;
    private static final long MIN_START_NANOS = 60_000_000_000L;

    private final ChildProcess child;
    private final ForkLog log;
    private final Channel.Invitation invitation;
    private final Optional<Path> ownFolder;
    private final UnaryOperator<String> masking;
    private final Duration timeout;
    private final Console console;
    private @Nullable Channel connected;
    private @Nullable SharedResources footprint;
    private boolean healthy = true;

    /**
     * Takes over a JVM that has just been started. The first request waits until it has connected.
     *
     * @param masking takes the secrets out of what it writes and throws
     * @param ownFolder a temporary folder that no other live fork uses
     */
    ProcessFork(
            ChildProcess child,
            UnaryOperator<String> masking,
            Optional<Path> ownFolder,
            Duration timeout,
            Console console) {
        this.masking = masking;
        this.timeout = timeout;
        this.console = console;
        this.ownFolder = ownFolder;
        this.child = child;
        log = new ForkLog(child.process.getInputStream(), masking, console);
        try {
            invitation = new Channel.Invitation(child.process.getOutputStream());
        } catch (IOException e) {
            throw didNotStart();
        }
    }

    private Channel channel() {
        if (connected != null) {
            return connected;
        }
        long start = System.nanoTime();
        try {
            Channel channel = invitation.accept(() -> child.process.isAlive()
                    && !Thread.currentThread().isInterrupted()
                    && System.nanoTime() - start < Math.max(MIN_START_NANOS, timeout.toNanos()));
            connected = channel;
            footprint = Platform.current()
                    .processFolder(pid())
                    .map(folder -> new SharedResources(
                            child.process.toHandle(), folder, ownFolder, () -> channel.bytesReceived() + log.bytes()))
                    .orElse(null);
            return channel;
        } catch (IOException e) {
            throw didNotStart();
        }
    }

    private ForkFailed didNotStart() {
        healthy = false;
        child.ending(() -> {}, 200).run();
        Shutdown.checkAfterChild();
        checkInterrupt();
        return new ForkFailed(
                new Failure("the JVM did not start (exit status " + child.process.exitValue() + ")", "", log.drain()));
    }

    @Override
    public Optional<String> sharedResource() {
        return footprint == null ? Optional.empty() : footprint.shared();
    }

    @Override
    public void start(Job job) {
        starting(job).run();
    }

    @Override
    public Runnable starting(Job job) {
        send(job);
        return () -> answer(0);
    }

    @Override
    public Turn take(SampleRequest request) {
        return taking(request).get();
    }

    @Override
    public Supplier<Turn> taking(SampleRequest request) {
        send(request);
        return () -> (Turn) answer(request.nanos());
    }

    @Override
    public Turn finish() {
        return (Turn) ask(Worker.FINISH, 0);
    }

    @Override
    public List<String> describe() {
        return ((List<?>) ask(Worker.DESCRIBE, MIN_START_NANOS))
                .stream().map(String.class::cast).toList();
    }

    @Override
    public void record() {
        ask(Worker.RECORD, MIN_START_NANOS);
    }

    @Override
    public void saveRecording(Path file) {
        ask(file.toString(), MIN_START_NANOS);
    }

    @Override
    public List<String> command(String... words) {
        return ((List<?>) ask(List.of(words), MIN_START_NANOS))
                .stream().map(String.class::cast).toList();
    }

    @Override
    public long pid() {
        return child.process.pid();
    }

    private Object ask(Object request, long expectedNanos) {
        send(request);
        return answer(expectedNanos);
    }

    private void send(Object request) {
        try {
            channel().send(request);
        } catch (IOException e) {
            throw gone();
        }
    }

    private ForkFailed gone() {
        Shutdown.checkAfterChild();
        return fail(child.await(2000) ? exitCause(child.process.exitValue()) : "the fork closed its channel", "");
    }

    private Object answer(long expectedNanos) {
        long waited = 0;
        String activity = "";
        boolean noticed = false;
        try {
            while (true) {
                checkInterrupt();
                long asked = System.nanoTime();
                Optional<Object> received = channel().receive(POLL_MILLIS);
                // A poll that took far longer means that this JVM was stopped, and most likely the fork with it.
                waited += Math.min(System.nanoTime() - asked, 4_000_000L * POLL_MILLIS);
                if (received.orElse(null) instanceof String step) {
                    activity = step;
                    waited = 0;
                } else if (received.orElse(null) instanceof WorkerError error) {
                    throw fail(error.summary(), error.trace());
                } else if (received.isPresent()) {
                    return received.get();
                } else if (waited > timeout.toNanos() + expectedNanos + HEARTBEAT_NANOS) {
                    throw timedOut(activity);
                } else if (waited > NOTICE_NANOS) {
                    noticed = true;
                    console.waiting(activity + " has been running for " + waited / 1_000_000_000 + " s");
                }
            }
        } catch (IOException e) {
            throw gone();
        } finally {
            if (noticed) {
                console.waiting("");
            }
        }
    }

    private ForkFailed timedOut(String activity) throws IOException {
        channel().send(Worker.DUMP);
        String dump = channel().receive(DUMP_MILLIS).orElse(null) instanceof WorkerError error
                ? error.trace()
                : "The JVM gave no thread dump: it is in a loop that has no safepoint.\n";
        return fail(
                output -> Failure.timeout(activity.isEmpty() ? "it" : activity, timeout, masking.apply(dump), output));
    }

    private static String exitCause(int status) {
        String meaning = switch (status) {
            case 134 -> "it crashed";
            case 137, 143, 130 -> "it was killed from outside, perhaps for want of memory";
            default -> "System.exit or Runtime.halt was called, or it crashed";
        };
        return "the fork's JVM ended with exit status " + status + ": " + meaning;
    }

    private ForkFailed fail(String cause, String detail) {
        return fail(output -> new Failure(masking.apply(cause), masking.apply(detail), output));
    }

    private ForkFailed fail(Function<String, Failure> withOutput) {
        healthy = false;
        close();
        return new ForkFailed(withOutput.apply(log.drain()));
    }

    private static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The thread that was measuring was interrupted");
        }
    }

    @Override
    public void close() {
        closing().run();
    }

    @Override
    public Runnable closing() {
        // A healthy fork may run its shutdown hooks, which profilers use to write their files.
        Runnable end = child.ending(this::askToExit, healthy && connected != null ? EXIT_MILLIS : 0);
        return () -> {
            end.run();
            try (invitation) {
                if (connected != null) {
                    connected.close();
                }
            } catch (IOException e) {
                // The other end has gone already.
            }
            log.drain();
        };
    }

    private void askToExit() {
        try {
            if (healthy && connected != null) {
                connected.send(Worker.EXIT);
            }
        } catch (IOException e) {
            // It has gone already.
        }
    }
}
