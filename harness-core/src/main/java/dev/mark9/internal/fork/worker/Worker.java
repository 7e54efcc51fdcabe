package dev.mark9.internal.fork.worker;

import dev.mark9.internal.fork.worker.monitor.EnvironmentReader;
import dev.mark9.internal.fork.worker.monitor.JfrRecorder;
import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.monitor.ProfilerCommands;
import dev.mark9.internal.fork.worker.protocol.HarnessThreads;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.MessageCodec;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.fork.worker.protocol.WorkerError;
import dev.mark9.internal.fork.worker.sampler.Session;
import dev.mark9.internal.fork.worker.state.Activity;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A fork's main class. It reads a port and a secret from standard input, connects to the parent on the loopback
 * interface, and obeys it on the main thread, while a second thread listens so that the fork can end or be examined
 * inside a stuck benchmark.
 *
 * <table>
 *   <caption>Messages</caption>
 *   <tr><th>Parent<th>Worker
 *   <tr><td>{@link Job}<td>{@link #DONE} once it is set up
 *   <tr><td>{@link SampleRequest}<td>{@link Turn}
 *   <tr><td>{@link #FINISH}<td>a last {@link Turn} once it is torn down; another job may follow
 *   <tr><td>{@link #DESCRIBE}<td>the {@link EnvironmentReader}
 *   <tr><td>{@link #RECORD}<td>{@link #DONE} once a new flight recording has begun
 *   <tr><td>a file's name<td>{@link #DONE} once the recording is in it
 *   <tr><td>a list, which is one of the {@link ProfilerCommands}<td>a list
 *   <tr><td>{@link #DUMP}<td>a {@link WorkerError} with the threads' stacks
 *   <tr><td>{@link #EXIT}<td>nothing: the JVM exits, running its shutdown hooks
 * </table>
 *
 * A {@link WorkerError} replaces any answer if user code throws. While an answer is slow to come, the worker sends a
 * string each second in which a new fixture or sample began, naming it.
 */
public final class Worker implements Runnable {
    public static final int DONE = 0;
    public static final int FINISH = 1;
    public static final int DESCRIBE = 2;
    public static final int DUMP = 3;
    public static final int EXIT = 4;
    public static final int RECORD = 5;
    public static final int SECRET_BYTES = 16;

    private static final int HEARTBEAT_MILLIS = 1000;

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Socket socket;
    private final BlockingDeque<Object> commands = new LinkedBlockingDeque<>();
    private final Activity activity = new Activity();
    private volatile boolean working;

    /** Released after an OutOfMemoryError, to make room for the report. */
    @SuppressWarnings("unused")
    private byte @Nullable [] reserve = new byte[1 << 20];

    private Worker(Socket socket) throws IOException {
        this.socket = socket;
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), 1 << 16));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        // Loading the MXBeans takes as long as connecting does, so the two go side by side.
        Thread beans = new Monitors.Loading();
        beans.start();
        DataInputStream invitation = new DataInputStream(System.in);
        int port = invitation.readInt();
        InetAddress address = InetAddress.getByAddress(invitation.readNBytes(invitation.readInt()));
        byte[] secret = invitation.readNBytes(SECRET_BYTES);
        // A plain socket, unlike a channel, stays open when a benchmark interrupts its own thread.
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(address, port));
        socket.setTcpNoDelay(true);
        socket.getOutputStream().write(secret);
        Worker worker = new Worker(socket);
        Thread listener = new Thread(worker, HarnessThreads.LISTENER);
        listener.setDaemon(true);
        HarnessThreads.setListener(listener);
        listener.start();
        beans.join();
        worker.obey(true);
    }

    /** Lets the executor's thread take the main thread's place. */
    private void handOver(Executor executor, Job job) {
        commands.addFirst(job);
        executor.execute(() -> {
            try {
                obey(false);
            } catch (IOException e) {
                // The parent has gone, and the listener is ending this JVM.
            }
        });
        while (true) {
            LockSupport.park();
        }
    }

    private void obey(boolean onMainThread) throws IOException {
        Session session = null;
        JfrRecorder recorder = null;
        ProfilerCommands profilers = null;
        while (true) {
            Object command = nextCommand();
            Object answer = DONE;
            working = true;
            try {
                if (command instanceof Job job) {
                    Executor executor = onMainThread && !job.threaded()
                            ? JmhExecutors.of(job, ClassLoader.getSystemClassLoader(), activity)
                            : null;
                    if (executor != null) {
                        handOver(executor, job);
                    }
                    session = new Session(job, ClassLoader.getSystemClassLoader(), List.of(), activity);
                } else if (command instanceof SampleRequest request) {
                    answer = Objects.requireNonNull(session).take(request);
                } else if (command.equals(FINISH)) {
                    answer = Objects.requireNonNull(session).finish();
                    session.close();
                } else if (command.equals(RECORD)) {
                    JfrRecorder earlier = recorder;
                    recorder = new JfrRecorder();
                    if (earlier != null) {
                        earlier.discard();
                    }
                } else if (command instanceof List<?> words) {
                    profilers = profilers == null ? new ProfilerCommands() : profilers;
                    answer = profilers.answer(words);
                } else if (command instanceof String file) {
                    Objects.requireNonNull(recorder).save(file);
                } else {
                    answer = EnvironmentReader.describe();
                }
            } catch (Throwable thrown) {
                reserve = null;
                session = null;
                answer = WorkerError.of(activity.name(), thrown);
            }
            working = false;
            send(answer);
        }
    }

    private Object nextCommand() {
        while (true) {
            try {
                return commands.take();
            } catch (InterruptedException e) {
                // The benchmark interrupted its own thread. Taking the exception has cleared the flag.
            }
        }
    }

    private synchronized void send(Object message) throws IOException {
        MessageCodec.write(out, message);
        out.flush();
    }

    /** Listens until the channel closes, and then ends the JVM without waiting for threads or shutdown hooks. */
    @Override
    public void run() {
        try {
            long steps = -1;
            while (true) {
                try {
                    if (awaitMessage()) {
                        receive(MessageCodec.read(in));
                    } else if (working && steps != activity.steps()) {
                        steps = activity.steps();
                        send(activity.name());
                    }
                } catch (OutOfMemoryError e) {
                    // The benchmark has filled the heap; the main thread is about to report it.
                    LockSupport.parkNanos(10_000_000);
                }
            }
        } catch (IOException e) {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private void receive(Object message) throws IOException {
        if (message instanceof Integer code && code == DUMP) {
            send(new WorkerError(activity.name(), WorkerError.threadDump()));
        } else if (message instanceof Integer code && code == EXIT) {
            // From this thread, because an exiting JVM waits 300 ms for any other that is blocked on a socket.
            System.exit(0);
        } else {
            commands.add(message);
        }
    }

    private boolean awaitMessage() throws IOException {
        socket.setSoTimeout(HEARTBEAT_MILLIS);
        try {
            in.mark(1);
            in.readByte();
            in.reset();
            return true;
        } catch (SocketTimeoutException e) {
            return false;
        } finally {
            socket.setSoTimeout(0);
        }
    }
}
